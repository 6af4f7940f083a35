:- module(hypolog_derivations,
          [ with_link/3,                % +Setting, +Rule, :Goal
            derivations/5               % +Example, +Bases, +Limits, -Derivations, -Steps
          ]).
:- use_module(library(apply), [convlist/3, foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(base_clauses).
:- use_module(linked_drafts).
:- use_module(proof).
:- use_module(derived, [literal_goal/4]).
:- set_prolog_flag(optimise, true).

/** <module> Running recursive clauses before their base cases are chosen

A _link_ is a clause with a call (linked_drafts.pl). A _derivation_ of an example
goes through links and ends in base clauses. It is the list of its leaves, each
the mask of the base clauses that would do there (base_clauses.pl). So one run
tests the links with every choice of base clauses.
*/

:- meta_predicate with_link(+, +, 0).

:- thread_local link/5.                 % Number, Atom, Run, Leaves0, Leaves

%!  with_link(+Setting, +Rule, :Goal) is semidet.
%
%   Run Goal once, with Rule among the links.

with_link(Setting, rule(Name/Arity, Body), Goal) :-
    length(Arguments, Arity),
    append(Arguments, _, Variables),
    Head =.. [Name|Arguments],
    link_body(Body, Setting, Variables, Run, Leaves0, Leaves, Conjunction),
    ( nb_current(hypolog_links, Active) -> true ; Active = [] ),
    flag(hypolog_link, Number, Number + 1),
    ( Number mod 1000 =:= 0 -> forget_links(Active) ; true ),
    assertz(( link(Number, Head, Run, Leaves0, Leaves) :- Conjunction )),
    b_setval(hypolog_links, [Number|Active]),
    once(Goal),
    b_setval(hypolog_links, Active).

%   In batches, as erasing one clause costs more than running it.
forget_links(Active) :-
    forall(( clause(link(Number, _, _, _, _), _, Reference), \+ memberchk(Number, Active) ), erase(Reference)).

link_body([], _, _, _, Leaves0, Leaves, Leaves = Leaves0).
link_body([Literal|Body], Setting, Variables, Run, Leaves0, Leaves, (Step, Rest)) :-
    (   is_call(Setting, Literal)
    ->  get_dict(module, Setting, Module),
        literal_goal(Module, Variables, Literal, Goal),
        Step = derive(Goal, Run, Leaves0, Leaves1)
    ;   background_goal(Setting, Variables, Literal, Step),
        Leaves1 = Leaves0
    ),
    link_body(Body, Setting, Variables, Run, Leaves1, Leaves, Rest).

%!  derivations(+Example, +Bases, +Limits, -Derivations, -Steps) is det.
%
%   Bases is bases(MaxSize, Allowed, Number): two as base_answer/4 takes them, and
%   whether `one` or `several` will be chosen. Limits is
%   limits(MaxSteps, Inferences). Derivations is
%   a list, or tells why it is not known: `misplaced` if a link lacks an input even
%   on Example itself, `cut_off` if the inferences ran out, and `unknown` if the
%   links throw otherwise, make more than MaxSteps calls, or pass on terms that grow
%   out of proportion to that.

derivations(Example, bases(MaxSize, Allowed, Number), Limits, Derivations, Steps) :-
    % Without bases a loop shows at little cost, before its goals are remembered.
    run(Example, 0, 0, Limits, _, DryOutcome, DrySteps),
    (   DryOutcome == true
    ->  run(Example, MaxSize, Allowed, Limits, Found, Outcome, More),
        Steps is DrySteps + More
    ;   Outcome = DryOutcome,
        Steps = DrySteps
    ),
    (   Outcome == true,
        Number == one
    ->  convlist(one_leaf, Found, Usable)
    ;   Usable = Found
    ),
    outcome_derivations(Outcome, Steps, Usable, Derivations).

one_leaf([], []).
one_leaf([First|Leaves], [Mask]) :-
    foldl(intersection, Leaves, First, Mask),
    Mask \== 0.

intersection(Mask1, Mask2, Mask) :-
    Mask is Mask1 /\ Mask2.

outcome_derivations(true, _, Found, Derivations) :-
    !,
    merged(Found, Derivations).
outcome_derivations(error(error(instantiation_error, _)), 1, _, misplaced) :-
    !.
outcome_derivations(error(_), _, _, unknown) :-
    !.
outcome_derivations(_, _, _, cut_off).

run(Example, MaxSize, Allowed, limits(MaxSteps, Inferences), Found, Outcome, Calls) :-
    b_getval(hypolog_links, Links),
    term_size(Example, Cells),
    MaxCells is Cells * (1 + MaxSteps // 100) + MaxSteps // 4,
    Run = run(MaxSteps, MaxSize, Allowed, Links, MaxCells),
    bounded_proof(findall(Leaves, derive(Example, Run, [], Leaves), Found), Inferences, Result),
    Outcome = Result,
    arg(1, Run, Left),
    Calls is MaxSteps - Left.

:- public derive/4.

derive(Atom, Run, Leaves0, Leaves) :-
    Run = run(Steps, MaxSize, Allowed, Links, _),
    ( Steps > 0 -> Left is Steps - 1 ; throw(too_many_steps) ),
    nb_setarg(1, Run, Left),
    ( Left /\ 7 =:= 0, has_outgrown(Atom, Run) -> throw(too_many_steps) ; true ),
    (   MaxSize > 0,
        base_answer(Atom, MaxSize, Allowed, Mask),
        Leaves = [Mask|Leaves0]
    ;   member(Number, Links),
        link(Number, Atom, Run, Leaves0, Leaves)
    ).

%   Arguments that grow with each call make the steps ever more costly.
has_outgrown(Atom, run(_, _, _, _, MaxCells)) :-
    term_size(Atom, Cells),
    Cells > MaxCells.

%   Derivations of one leaf are alternatives, so they make one.
merged(Found, Derivations) :-
    (   memberchk([], Found)
    ->  Derivations = [[]]
    ;   single_leaves(Found, 0, Mask, Others),
        sort(Others, Longer),
        ( Mask == 0 -> Derivations = Longer ; Derivations = [[Mask]|Longer] )
    ).

single_leaves([], Mask, Mask, []).
single_leaves([Leaves|Found], Mask0, Mask, Others) :-
    (   Leaves = [Leaf]
    ->  Mask1 is Mask0 \/ Leaf,
        single_leaves(Found, Mask1, Mask, Others)
    ;   sort(Leaves, Distinct),
        Others = [Distinct|More],
        single_leaves(Found, Mask0, Mask, More)
    ).
