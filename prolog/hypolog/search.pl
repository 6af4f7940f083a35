:- module(hypolog_search,
          [ search_clauses/5            % +Language, +Sample, +Options, :Found, -Report
          ]).
:- use_module(bindings).
:- use_module(branching).
:- use_module(choices).
:- use_module(prices).
:- use_module(redundancy).
:- use_module(refinement).
:- use_module(round).
:- autoload(parts, [joinable/5, report_parts/2]).
:- set_prolog_flag(optimise, true).

/** <module> Depth-first search for consistent clauses

    node(Draft, Cover, Bindings, Debts, Groups)

is a draft (refinement.pl), the mask of the examples that it covers, its
bindings (bindings.pl), the variables that it has yet to make use of
(redundancy.pl) and the literals that may be added (choices.pl).

The invariant: once a node is done, each wanted clause that extends it has been
found, or is no better than a clause that the round finds or knows.
*/

:- meta_predicate search_clauses(+, +, +, 3, -).

%!  search_clauses(+Language, +Sample, +Options, :Found, -Report) is det.
%
%   Find the clauses that cover positives and no negative, and are worth their
%   size. Each goes to call(Found, clause(Body, Cost, Positives), Work, MaxWork),
%   which is told the Work so far, and either fails to reject the clause or sets
%   a new limit on work. A part goes to call(Found, Draft, Cover, _).
%   See new_round/5 for Options and round_report/2 for Report.

search_clauses(Language, Sample, Options, Found, Report) :-
    new_round(Language, Sample, Options, Found, Round),
    get_dict(detours, Round, Detours),
    catch(forall(root(Round, Node), visit(Round, Detours, 0, 0, Node)), hypolog_out_of_work, true),
    round_report(Round, Report).

%   A part is measured on the whole sample, and serves any head.
root(Round, node(Draft, Cover, Bindings, [], [])) :-
    _{language: Language, sample: Sample, positives: Positives, negatives: Negatives, start: Start} :< Round,
    (   get_dict(parts, Round, true)
    ->  body_draft(Language, Start, Draft),
        Counted = -1
    ;   head_draft(Language, Draft),
        Counted is Positives \/ Negatives
    ),
    draft_body(Draft, Body),
    get_dict(arity, Language, Arity),
    body_bindings(Sample, Arity, Body, Bindings, Covered),
    Cover is Covered /\ Counted,
    Cover /\ Positives =\= 0.

%   The groups of Node0 are its parent's, which had Known variables.
visit(Round, Detours, Known, Changed, node(Draft0, Cover, Bindings, Debts, Inherited)) :-
    update_groups(Round, Known, Changed, node(Draft0, Cover, Bindings, Debts, Inherited), Groups),
    Node = node(Draft, Cover, Bindings, Debts, Groups),
    (   get_dict(parts, Round, true)
    ->  Draft = Draft0,
        report_parts(Round, Node)
    ;   report_consistent(Groups, Round, Draft0, Draft)
    ),
    branches(Round, Node, Detours, Branches),
    try_each(Branches, Round, Node).

report_consistent([], _, Draft, Draft).
report_consistent([group(_, _, Choices)|Groups], Round, Draft0, Draft) :-
    report_choices(Choices, Round, Draft0, Draft1),
    report_consistent(Groups, Round, Draft1, Draft).

report_choices([], _, Draft, Draft).
report_choices([Choice|Choices], Round, Draft0, Draft) :-
    Choice = choice(_, Literal, _, _, Kind, Done),
    (   Kind = consistent(_),
        settled(Round, Draft0, Choice)
    ->  Done = done,
        exclude_literal(Literal, Draft0, Draft1)
    ;   Draft1 = Draft0
    ),
    report_choices(Choices, Round, Draft1, Draft).

%   Fails if the clause is not one of the language, for a longer one may be.
settled(Round, Draft, choice(_, Literal, Template, Cover, _, _)) :-
    callable_now(Draft, Template),
    (   extend(Draft, Literal, Template, Child)
    ->  draft_cost(Child, Cost),
        (   ( outdone(Round, Cost, Cover) ; get_dict(largest, Round, Largest), Cost >> 16 > Largest )
        ->  true
        ;   get_dict(language, Round, Language),
            well_formed(Language, Child),
            draft_body(Child, Body),
            offer(Round, Body, Cost, Cover)
        )
    ;   true
    ).

try_each([], _, _).
try_each([Detours-Choice|Branches], Round, Node) :-
    Node = node(Draft0, Cover, Bindings, Debts, Groups),
    Choice = choice(_, Literal, template(NewTypes, _, _, _), _, _, Done),
    % A literal with new variables may be added again.
    ( NewTypes == [] -> Done = done ; true ),
    (   draft_size(Draft0, 1)
    ->  head_branch(Round, \+ ( descend(Round, Detours, Node, Choice), fail ))
    ;   \+ ( descend(Round, Detours, Node, Choice), fail )
    ),
    Done = done,
    exclude_literal(Literal, Draft0, Draft),
    try_each(Branches, Round, node(Draft, Cover, Bindings, Debts, Groups)).

descend(Round, Detours, Parent, Choice) :-
    Parent = node(ParentDraft, _, ParentBindings, ParentDebts, Groups),
    Choice = choice(_, Pattern, Template, Cover, _, _),
    extend(ParentDraft, Pattern, Template, Draft),
    worth_extending(Round, Draft, Cover, Limit),
    ( get_dict(parts, Round, true) -> joinable(Round, Draft, Choice, ParentDebts, Limit) ; true ),
    \+ forces_equality(Round, Draft),
    last_literal(Draft, Literal),
    bind(Round, Literal, Cover, ParentBindings, Bindings, Changed),
    draft_variables(ParentDraft, Known),
    Child = node(Draft, Cover, Bindings, Debts, Groups),
    update_debts(Round, Known, Parent, Choice, Child, Debts),
    visit(Round, Detours, Known, Changed, Child),
    !.

worth_extending(Round, Draft, Cover, Limit) :-
    get_dict(positives, Round, Positives),
    Covered is Cover /\ Positives,
    get_dict(prices, Round, Prices),
    size_limit(Prices, Covered, Limit),
    draft_size(Draft, Size),
    Longer is Size + 1,
    affordable(Round, Limit, Longer),
    draft_cost(Draft, Cost0),
    literal_cost(lit(any, []), Least),
    Cost is Cost0 + Least,
    \+ outdone(Round, Cost, Covered).

bind(Round, Literal, Cover, Bindings0, Bindings, Changed) :-
    spend(Round, 1, 0),
    get_dict(language, Round, Language),
    get_dict(arity, Language, Arity),
    binding_context(Round, Cover, Context),
    (   add_literal(Context, Arity, Literal, Bindings0, Bindings, Changed)
    ->  true
    ;   note_limit(Round, rows),
        fail
    ).
