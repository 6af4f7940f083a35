:- module(hypolog_search,
          [ search_clauses/5            % +Language, +Sample, +Options, :Found, -Report
          ]).
:- use_module(branching).
:- use_module(nodes).
:- use_module(refinement).
:- use_module(round).
:- autoload(beam, [beam_search/2]).
:- autoload(parts, [report_parts/2]).
:- set_prolog_flag(optimise, true).

/** <module> Depth-first search for consistent clauses

The invariant: once a node (nodes.pl) is done, each wanted clause that extends it has been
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
    catch(forall(root_node(Round, Root), explore(Round, Root)), hypolog_out_of_work, true),
    round_report(Round, Report).

explore(Round, Root) :-
    (   get_dict(width, Round, all)
    ->  get_dict(detours, Round, Detours),
        visit(Round, Detours, Root)
    ;   beam_search(Round, Root)
    ).

visit(Round, Detours, node(Draft0, Cover, Bindings, Debts, Groups)) :-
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
    ->  head_branch(Round, descend(Round, Detours, Node, Choice))
    ;   descend(Round, Detours, Node, Choice)
    ),
    Done = done,
    exclude_literal(Literal, Draft0, Draft),
    try_each(Branches, Round, node(Draft, Cover, Bindings, Debts, Groups)).

descend(Round, Detours, Parent, Choice) :-
    \+ ( child_node(Round, Parent, Choice, Child), once(go_below(Round, Detours, Child)), fail ).

go_below(Round, Detours, Node) :-
    Node = node(Draft, Cover, _, Debts, _),
    (   get_dict(split, Round, Split-Goal),
        draft_size(Draft, Size),
        Size >= Split
    ->  call(Goal, branch(Draft, Cover, Debts))
    ;   visit(Round, Detours, Node)
    ).
