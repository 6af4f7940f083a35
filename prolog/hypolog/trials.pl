:- module(hypolog_trials,
          [ prepare_trials/1,           % +Session
            counter_example/4,          % +Session, :Wanted, -Goal, -Answer
            simpler_counter_example/5,  % +Session, :Wanted, +Atom, -Goal, -Answer
            sample_atoms/2,             % +Session, -Atoms
            untried_target/2,           % +Session, -Name/Arity
            trial_count/2               % +Session, -Count
          ]).
:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3, numlist/3]).
:- use_module(library(random), [maybe/1, random_member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(cases).
:- use_module(knowledge).
:- use_module(oracle).
:- use_module(proof_tree, [program_goal/2]).
:- use_module(signature).
:- use_module(steadfast).
:- use_module(theory).
:- use_module(theory_runs).

/** <module> Looking for counter-examples, when the oracle is a program

The cases are made once, put to the oracle, and kept as case(Goal, Answer), the
smallest first. Random atoms are rarely true, so more come from random derivations
in the oracle's own clauses, from small changes to true atoms, and from leaving
outputs open. When all agree, derivations in the theory look for what it proves
beyond them.
*/

:- meta_predicate
    counter_example(+, 1, -, -),
    simpler_counter_example(+, 1, +, -, -).

%!  prepare_trials(+Session) is det.
%
%   Make the cases, unless that is done and no target has had its first true atom since.

prepare_trials(Session) :-
    session_store(Session, Store),
    (   Store:generator(_),
        \+ has_first_fact(Session)
    ->  true
    ;   with_seed(1, make_cases(Session, Generator, Cases)),
        sig_atomic(keep_cases(Store, Generator, Cases))
    ).

has_first_fact(Session) :-
    _{store: Store, knowledge: Knowledge} :< Session,
    session_target(Session, Atom),
    \+ Store:sample(Atom),
    known_fact(Knowledge, Atom, true).

keep_cases(Store, Generator, Cases) :-
    forall(member(Head, [generator(_), sample(_), case(_, _)]), retractall(Store:Head)),
    assertz(Store:generator(Generator)),
    simplest_first(Cases, Sorted),
    forall(member(Goal-Answer, Sorted), assertz(Store:case(Goal, Answer))),
    findall(Atom, ( member(Case, Sorted), true_atom(Case, Atom) ), True),
    forall(( bagof(Atom, relation_atom(True, _Relation, Atom), Atoms), spread(Atoms, Chosen) ),
           assertz(Store:sample(Chosen))).

relation_atom(Atoms, Name/Arity, Atom) :-
    member(Atom, Atoms),
    functor(Atom, Name, Arity).

%   The smallest alone may not show every constructor.
spread(Atoms, Atom) :-
    length(Atoms, Count),
    Stride is 1 + Count // 40,
    nth0(Index, Atoms, Atom),
    ( Index < 30 -> true ; Index mod Stride =:= 0 ).

true_atom(Atom-true, Atom).
true_atom(_-instances(Atoms, _), Atom) :-
    member(Atom, Atoms).

%!  sample_atoms(+Session, -Atoms) is det.
%!  trial_count(+Session, -Count) is det.
%
%   Some true atoms among the cases, and the number of cases.

sample_atoms(Session, Atoms) :-
    session_store(Session, Store),
    findall(Atom, Store:sample(Atom), Atoms).

trial_count(Session, Count) :-
    session_store(Session, Store),
    findall(x, Store:case(_, _), Cases),
    length(Cases, Count).

%!  untried_target(+Session, -Relation) is nondet.
%
%   The cases are made, and the oracle has answered none of Relation.

untried_target(Session, Name/Arity) :-
    session_store(Session, Store),
    once(Store:generator(_)),
    session_target(Session, Atom),
    \+ Store:case(Atom, _),
    functor(Atom, Name, Arity).

make_cases(Session, Generator, Cases) :-
    _{knowledge: Knowledge, targets: Declarations, tests: Tests} :< Session,
    length(Declarations, Count),
    Each is max(Tests // 8, Tests // (2 * Count)),
    findall(Atom, limit(300, known_fact(Knowledge, Atom, _)), Known),
    findall(Atom, oracle_derivation(Session, Each, Atom), Derivations),
    findall(Atom, blind_find(Session, [Known, Derivations], Atom), Finds),
    append(Finds, Derivations, Derived),
    findall(Hint, oracle_hints(Session, Hint), Hints),
    append([Known, Derived|Hints], Seen),
    new_generator(Session, Seen, Generator),
    findall(Atom, ( member(Atom, Known) ; member(Atom, Derived), fill_atom(Generator, Atom) ), Seeds),
    cases_from(Session, Generator, Seeds, Each, Cases).

cases_from(Session, Generator, Seeds, Each, Cases) :-
    trie_new(Tried),
    findall(Case, ( session_target(Session, Target), ground_case(Session, Generator, Tried, Seeds, Target-Each, Case) ),
            Ground),
    findall(Atom, member(Atom-true, Ground), True),
    (   note_wavering(Session, True)
    ->  cases_from(Session, Generator, Seeds, Each, Cases)
    ;   open_cases(Session, Tried, True, Ground, Open),
        append(Ground, Open, Cases)
    ).

oracle_derivation(Session, Each, Atom) :-
    get_dict(oracle, Session, program(Module)),
    session_target(Session, Atom),
    Count is Each // 4,
    between(1, Count, _),
    derived_atom(Module, Atom).

%   Where nothing shows what a target's arguments are, lists and numbers are tried.
blind_find(Session, Seen, Atom) :-
    session_target(Session, Atom),
    \+ ( member(Atoms, Seen), member(Atom, Atoms), \+ is_most_general_term(Atom) ),
    get_dict(oracle, Session, Oracle),
    Atom =.. [_|Arguments],
    once(( limit(300, maplist(plain_value, Arguments)),
           ask_oracle(Oracle, Atom, Answer), Answer == true )).

plain_value(Value) :-
    member(Value, [[], 0, [2, 1], 1]).

%   The atoms of a clause show its constructors, and which places share values.
oracle_hints(Session, [Head|Calls]) :-
    get_dict(oracle, Session, program(Module)),
    session_target(Session, Head),
    program_goal(Module:Head, Definer),
    limit(200, clause(Definer:Head, Body)),
    target_calls(Body, Session, Calls, []).

target_calls(Body, Session) -->
    (   { var(Body) }
    ->  []
    ;   { Body = (First, Rest) ; Body = (First ; Rest) ; Body = (First -> Rest) }
    ->  target_calls(First, Session),
        target_calls(Rest, Session)
    ;   { session_target(Session, Body) }
    ->  [Body]
    ;   []
    ).

ground_case(Session, Generator, Tried, Seeds, Target-Count, Case) :-
    findall(Target-Answer, ( member(Target, Seeds), try(Session, Tried, Target, Answer) ), First),
    findall(Atom, member(Atom-true, First), Pool),
    numlist(1, Count, Turns),
    foldl(grow(Session, Generator, Tried, Target-Count), Turns, Pool-First, _-Cases),
    member(Case, Cases).

%   Pool has the true atoms so far. Random atoms grow with the turns.
grow(Session, Generator, Tried, Target-Count, Turn, Pool0-Cases0, Pool-Cases) :-
    (   Pool0 \== [],
        maybe(0.6)
    ->  random_member(True, Pool0),
        mutated_atom(Generator, True, Atom)
    ;   Size is 1 + 11 * Turn * Turn // (Count * Count),
        random_atom(Generator, Target, Size, Atom)
    ),
    (   try(Session, Tried, Atom, Answer)
    ->  Cases = [Atom-Answer|Cases0],
        ( Answer == true -> Pool = [Atom|Pool0] ; Pool = Pool0 )
    ;   Pool-Cases = Pool0-Cases0
    ).

try(Session, Tried, Goal, Answer) :-
    trie_insert(Tried, Goal),
    session_answer(Session, Goal, Answer),
    Answer \== unknown.

open_cases(Session, Tried, True, Ground, Cases) :-
    get_dict(targets, Session, Declarations),
    target_signature(Declarations, True, Targets, _),
    findall(Case, ( member(Target, Targets), open_case(Session, Tried, Target, Ground, Case) ), Cases).

%   An oracle that cannot list instances is not asked for them a thousand times.
open_case(Session, Tried, Target, Ground, Goal-Answer) :-
    Target = target(_, _, _, Modes),
    memberchk(out, Modes),
    Failures = failures(0),
    member(Atom-_, Ground),
    arg(1, Failures, Count),
    Count < 20,
    atom_target([Target], Atom, _),
    open_outputs(Modes, Atom, Goal),
    \+ trie_lookup(Tried, Goal, _),
    (   try(Session, Tried, Goal, Answer),
        Answer = instances(Instances, all),
        ground(Instances)
    ->  nb_setarg(1, Failures, 0)
    ;   More is Count + 1,
        nb_setarg(1, Failures, More),
        fail
    ).

%!  counter_example(+Session, :Wanted, -Goal, -Answer) is semidet.
%
%   The oracle gives Answer for Goal, the theory does not, and the session does not
%   know it yet. A missing Atom counts only if call(Wanted, Atom) succeeds.

counter_example(Session, Wanted, Goal, Answer) :-
    session_store(Session, Store),
    (   Store:case(Goal, Answer)
    ;   theory_cases(Session, Cases),
        member(Goal-Answer, Cases)
    ),
    differs(Session, Wanted, Goal, Answer),
    !.

%!  simpler_counter_example(+Session, :Wanted, +Atom, -Goal, -Answer) is semidet.
%
%   As counter_example/4, but Goal is smaller than Atom and of its relation.

simpler_counter_example(Session, Wanted, Atom, Goal, Answer) :-
    session_store(Session, Store),
    term_weight(Atom, Most),
    functor(Atom, Name, Arity),
    functor(Goal, Name, Arity),
    Store:case(Goal, Answer),
    ( Answer = instances([Shown|_], _) -> true ; Shown = Goal ),
    (   term_weight(Shown, Weight),
        Weight >= Most
    ->  !,
        fail
    ;   differs(Session, Wanted, Goal, Answer)
    ->  !
    ).

differs(Session, Wanted, Goal, Answer) :-
    theory_answer(Session, Goal, Own),
    Own \== Answer,
    get_dict(knowledge, Session, Knowledge),
    \+ known_answer(Knowledge, Goal, _),
    matters(Own, Answer, Wanted, Goal).

matters(Own, Answer, Wanted, Goal) :-
    (   Own == false
    ->  call(Wanted, Goal)
    ;   Own = throws(Ball)
    ->  ( Ball = error(instantiation_error, _) -> true ; once(true_atom(Goal-Answer, _)) )
    ;   Own = instances(Instances, all),
        Answer = instances(True, _),
        forall(member(Instance, Instances), ( ground(Instance), memberchk(Instance, True) ))
    ->  call(Wanted, Goal)
    ;   true
    ).

%   They join the other cases.
theory_cases(Session, Cases) :-
    _{store: Store, module: Module, tests: Tests} :< Session,
    Store:generator(Generator),
    Count is Tests // 10,
    trial_count(Session, Seed),
    trie_new(Tried),
    with_seed(Seed, findall(Atom-Answer,
                            ( session_target(Session, Atom),
                              between(1, Count, _),
                              derived_atom(Module, Atom),
                              fill_atom(Generator, Atom),
                              \+ Store:case(Atom, true),
                              try(Session, Tried, Atom, Answer)
                            ),
                            Found)),
    simplest_first(Found, Cases),
    forall(member(Goal-Answer, Cases), assertz(Store:case(Goal, Answer))).
