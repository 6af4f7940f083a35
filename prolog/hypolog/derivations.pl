:- module(hypolog_derivations,
          [ with_link/3,                % +Setting, +Rule, :Goal
            derivations/5               % +Example, +Bases, +MaxSteps, -Derivations, -Steps
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(base_clauses).
:- use_module(linked_drafts).
:- use_module(proof).
:- use_module(verification).
:- set_prolog_flag(optimise, true).

/** <module> Running recursive clauses before their base cases are chosen

A _link_ is a clause with a call (linked_drafts.pl). A _derivation_ of an example
goes through links and ends in base clauses. It is the list of its leaves, each
the mask of the base clauses that would do there (base_clauses.pl). So one run
tests the links with every choice of base clauses.
*/

:- meta_predicate with_link(+, +, 0).

:- thread_local link/4.                 % Atom, Run, Leaves0, Leaves

%!  with_link(+Setting, +Rule, :Goal) is semidet.
%
%   Run Goal once, with Rule among the links.

with_link(Setting, rule(Name/Arity, Body), Goal) :-
    length(Arguments, Arity),
    append(Arguments, _, Variables),
    Head =.. [Name|Arguments],
    link_body(Body, Setting, Variables, Run, Leaves0, Leaves, Conjunction),
    setup_call_cleanup(assertz(( link(Head, Run, Leaves0, Leaves) :- Conjunction ), Reference),
                       once(Goal),
                       erase(Reference)).

link_body([], _, _, _, Leaves0, Leaves, Leaves = Leaves0).
link_body([Literal|Body], Setting, Variables, Run, Leaves0, Leaves, (Step, Rest)) :-
    get_dict(module, Setting, Module),
    literal_goal(Module, Variables, Literal, Goal),
    (   is_call(Setting, Literal)
    ->  Step = derive(Goal, Run, Leaves0, Leaves1)
    ;   Step = Module:Goal,
        Leaves1 = Leaves0
    ),
    link_body(Body, Setting, Variables, Run, Leaves1, Leaves, Rest).

%!  derivations(+Example, +Bases, +MaxSteps, -Derivations, -Steps) is det.
%
%   Bases is bases(MaxSize, Allowed), as base_answer/4 takes them. Derivations is
%   a list, or `unknown` if the links throw or make more than MaxSteps calls.

derivations(Example, bases(MaxSize, Allowed), MaxSteps, Derivations, Steps) :-
    % Without bases a loop shows at little cost, before its goals are remembered.
    (   run(Example, 0, 0, MaxSteps, _, _),
        run(Example, MaxSize, Allowed, MaxSteps, Found, Left)
    ->  Steps is 2 * (MaxSteps - Left),
        merged(Found, Derivations)
    ;   Steps = MaxSteps,
        Derivations = unknown
    ).

run(Example, MaxSize, Allowed, MaxSteps, Found, Left) :-
    Run = run(MaxSteps, MaxSize, Allowed),
    Inferences is 100 000 + 1 000 000 * MaxSize,
    bounded_proof(findall(Leaves, derive(Example, Run, [], Leaves), Found), Inferences, true),
    arg(1, Run, Left).

:- public derive/4.

derive(Atom, Run, Leaves0, Leaves) :-
    Run = run(Steps, MaxSize, Allowed),
    ( Steps > 0 -> Left is Steps - 1 ; throw(too_many_steps) ),
    nb_setarg(1, Run, Left),
    (   MaxSize > 0,
        base_answer(Atom, MaxSize, Allowed, Mask),
        Leaves = [Mask|Leaves0]
    ;   link(Atom, Run, Leaves0, Leaves)
    ).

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
