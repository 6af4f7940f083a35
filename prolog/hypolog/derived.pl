:- module(hypolog_derived,
          [ derive/4,                   % +Module, +Meaning, -Name, -Kind
            define_form/2,              % +Module, +Form
            meaning/2,                  % +Name, -Meaning
            derived_kind/2,             % +Name, -Kind
            rests_on_proof/1,           % +Key
            literal_goal/4,             % +Module, ?Variables, +Literal, -Goal
            tests_delayed/2,            % +Goals, -Ordered
            needs_call/2,               % +Module, +Relation
            goal_size/2                 % +Goal, -Size
          ]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, select/3]).
:- use_module(clause_forms, [conjunction/2, conjuncts/2]).
:- use_module(language).

/** <module> Relations that stand for constants, comparisons and negations

The search knows only relations over variables. All else that a rule may hold is
a relation derived from the background, which is unfolded when the rule is run or
printed. Its _meaning_ is one of

  - fixed(Name, Kind, Pattern): the relation Name, a `table` or `computed`, with
    a member of Pattern for each argument: value(Constant), or `variable`
  - equal(Constant): an argument of the head is Constant, which adds no size
  - cut(Operator, Number): a threshold, with `>=` or `=<`
  - test(Variables, Goal): Goal, which is pure and needs all Variables bound
  - probe(Variables, Atom): the same for an Atom of a computed relation
  - none(Arity, Body): Body has no solution. Its first Arity variables are given.
*/

:- dynamic
    derivation/4,                       % Name, Meaning, Kind, Digest
    unfolding/3.                        % Name, Variables, Goal

%!  derive(+Module, +Meaning, -Name, -Kind) is det.
%
%   Name is the relation with Meaning, and Kind is as new_language/4 takes it.

derive(Module, Meaning, Name, Kind) :-
    variant_sha1(Meaning, Digest),
    (   derivation(Name, _, Kind, Digest)
    ->  true
    ;   unused_name(Module, Name),
        definition(Meaning, Module, Variables, Goal),
        kind(Meaning, Goal, Kind),
        assertz(derivation(Name, Meaning, Kind, Digest)),
        define_form(Module, form(Name, Variables, Goal))
    ).

unused_name(Module, Name) :-
    repeat,
    flag(hypolog_derived, Number, Number + 1),
    atom_concat('$derived ', Number, Name),
    \+ current_predicate(Name, Module:_),
    !.

%!  define_form(+Module, +Form) is det.
%
%   Form is form(Name, Variables, Goal): a literal of Name stands for Goal.

define_form(Module, form(Name, Variables, Goal)) :-
    Head =.. [Name|Variables],
    assertz(Module:(Head :- Goal)),
    assertz(unfolding(Name, Variables, Goal)).

definition(fixed(Name, _, Pattern), Module, Variables, Goal) :-
    foldl(fixed_argument, Pattern, Arguments, Variables, []),
    relation_goal(Module, Name, Arguments, Goal).
definition(equal(Constant), _, [Variable], Variable = Constant).
definition(cut(Operator, Number), _, [Variable], Goal) :-
    Goal =.. [Operator, Variable, Number].
definition(test(Variables, Goal), _, Variables, Goal).
definition(probe(Variables, Atom), Module, Variables, Goal) :-
    Atom =.. [Name|Arguments],
    relation_goal(Module, Name, Arguments, Goal).
definition(none(Arity, Body), Module, Variables, \+ Goal) :-
    length(Variables, Arity),
    append(Variables, _, All),
    maplist(literal_goal(Module, All), Body, Goals),
    conjunction(Goals, Goal).

fixed_argument(value(Constant), Constant, Variables, Variables).
fixed_argument(variable, Variable, [Variable|Variables], Variables).

%   Of two rules of one size, the one with fewer constants and negations costs less.
kind(equal(_), _, derived(test, 0)) :-
    !.
kind(Meaning, Goal, derived(Calling, Cost)) :-
    (   Meaning = fixed(_, Calling, Pattern)
    ->  findall(x, member(value(_), Pattern), Constants),
        length(Constants, Symbols)
    ;   Calling = test,
        ( Meaning = none(_, Body) -> foldl(add_symbols, Body, 1, Symbols) ; Symbols = 1 )
    ),
    goal_size(Goal, Size),
    Cost is Size << 16 + Symbols.

add_symbols(lit(Key, _), Symbols0, Symbols) :-
    ( Key = derived(_, _, Cost) -> Symbols is Symbols0 + Cost /\ 0xffff ; Symbols = Symbols0 ).

%!  meaning(?Name, -Meaning) is nondet.
%!  derived_kind(+Name, -Kind) is semidet.

meaning(Name, Meaning) :-
    derivation(Name, Meaning, _, _).

derived_kind(Name, Kind) :-
    derivation(Name, _, Kind, _).

%!  rests_on_proof(+Key) is semidet.
%
%   A literal with Key may loop or throw.

rests_on_proof(moded(_, _)).
rests_on_proof(derived(Name, _, _)) :-
    meaning(Name, Meaning),
    (   Meaning = none(_, Body)
    ->  once(( member(lit(Key, _), Body), rests_on_proof(Key) ))
    ;   memberchk(Meaning, [fixed(_, computed, _), probe(_, _)])
    ).

%!  literal_goal(+Module, ?Variables, +Literal, -Goal) is det.
%
%   Goal is Literal with the members of Variables, a list that may be open.

literal_goal(Module, Variables, lit(Key, Numbers), Goal) :-
    key_name(Key, Name),
    maplist(numbered(Variables), Numbers, Arguments),
    relation_goal(Module, Name, Arguments, Goal).

numbered(Variables, Number, Variable) :-
    nth0(Number, Variables, Variable).

relation_goal(Module, Name, Arguments, Goal) :-
    length(Arguments, Arity),
    (   unfolding(Name, Arguments, Unfolded)
    ->  Goal = Unfolded
    ;   needs_call(Module, Name/Arity)
    ->  Goal =.. [call, Name|Arguments]
    ;   Goal =.. [Name|Arguments]
    ).

%!  tests_delayed(+Goals, -Ordered) is det.
%
%   In Ordered, a negation or comparison comes after a goal that binds its variables,
%   if there is one. A rule can then list the values of its head, too.

tests_delayed(Goals, Ordered) :-
    ( member(Goal, Goals), is_test(Goal) -> tests_delayed(Goals, [], Ordered) ; Ordered = Goals ).

tests_delayed([], _, []).
tests_delayed([First|Others], Bound0, [Goal|Ordered]) :-
    (   select(Goal, [First|Others], Rest),
        is_test(Goal),
        \+ \+ ( maplist(=(bound), Bound0), ground(Goal) )
    ;   select(Goal, [First|Others], Rest),
        \+ waits(Goal, Bound0, Rest)
    ),
    !,
    ( is_test(Goal) -> Bound = Bound0 ; term_variables(Bound0-Goal, Bound) ),
    tests_delayed(Rest, Bound, Ordered).

waits(Test, Bound, Later) :-
    is_test(Test),
    maplist(=(bound), Bound),
    member(Binder, Later),
    \+ is_test(Binder),
    \+ \+ ( term_variables(Test, Before), numbervars(Binder, 0, _), \+ maplist(var, Before) ).

is_test(Goal) :-
    functor(Goal, Name, Arity),
    memberchk(Name/Arity, [(\+)/1, (\=)/2, (<)/2, (=<)/2, (>=)/2]).

%!  needs_call(+Module, +Relation) is semidet.
%
%   Module has its own version of a built-in test such as atom/1. The compiler
%   would use the built-in one, so it must be called through call/2.

needs_call(Module, Name/1) :-
    functor(Head, Name, 1),
    current_predicate(system:Name/1),
    predicate_property(Module:Head, implementation_module(Module)).

%!  goal_size(+Goal, -Size) is det.
%
%   Size counts the atoms of Goal, those under negation included.

goal_size(Goal, Size) :-
    conjuncts(Goal, Goals),
    foldl(add_size, Goals, 0, Size).

add_size(Goal, Size0, Size) :-
    ( Goal = (\+ Inner) -> goal_size(Inner, Own) ; Own = 1 ),
    Size is Size0 + Own.
