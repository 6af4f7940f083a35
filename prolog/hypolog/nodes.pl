:- module(hypolog_nodes,
          [ root_node/2,                % +Round, -Node
            child_node/4                % +Round, +Parent, +Choice, -Child
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(bindings).
:- use_module(choices).
:- use_module(dues).
:- use_module(implication).
:- use_module(prices).
:- use_module(redundancy).
:- use_module(refinement).
:- use_module(round).
:- set_prolog_flag(optimise, true).

/** <module> The nodes of a search

    node(Draft, Cover, Bindings, Debts, Groups)

is a draft (refinement.pl), the mask of the examples that it covers, its
bindings (bindings.pl), the variables that it has yet to make use of
(redundancy.pl) and the literals that may be added (choices.pl).
*/

%!  root_node(+Round, -Node) is nondet.
%
%   A part is measured on the whole sample, and serves any head.

root_node(Round, node(Draft, Cover, Bindings, Debts, Groups)) :-
    _{below: branch(Draft, Cover, Debts), language: Language, sample: Sample} :< Round,
    !,
    draft_body(Draft, Body),
    get_dict(arity, Language, Arity),
    body_bindings(Sample, Arity, Body, Bindings, _),
    update_groups(Round, 0, 0, node(Draft, Cover, Bindings, Debts, []), Groups),
    maplist(mark_barred(Draft), Groups).
root_node(Round, node(Draft, Cover, Bindings, [], Groups)) :-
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
    Cover /\ Positives =\= 0,
    update_groups(Round, 0, 0, node(Draft, Cover, Bindings, [], []), Groups).

mark_barred(Draft, group(_, _, Choices)) :-
    maplist(mark_if_barred(Draft), Choices).

mark_if_barred(Draft, choice(_, Literal, _, _, _, Done)) :-
    ( barred(Draft, Literal) -> Done = done ; true ).

%!  child_node(+Round, +Parent, +Choice, -Child) is semidet.
%
%   Fails if no wanted clause extends the child, or if it has been met.

child_node(Round, Parent, Choice, node(Draft, Cover, Bindings, Debts, Groups)) :-
    Parent = node(ParentDraft, _, ParentBindings, ParentDebts, Inherited),
    Choice = choice(_, Pattern, Template, Cover, _, _),
    extend(ParentDraft, Pattern, Template, Draft),
    worth_extending(Round, Draft, Cover, Limit),
    has_room(Round, Draft, Choice, ParentDebts, Limit),
    \+ has_implied_literal(Round, Draft, Cover),
    \+ forces_equality(Round, Draft),
    draft_size(Draft, Size),
    note_size(Round, Size),
    last_literal(Draft, Literal),
    bind(Round, Literal, Cover, ParentBindings, Bindings, Changed),
    draft_variables(ParentDraft, Known),
    Child = node(Draft, Cover, Bindings, Debts, Inherited),
    update_debts(Round, Known, Parent, Choice, Child, Debts),
    update_groups(Round, Known, Changed, Child, Groups),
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
