:- module(hypolog_steadfast,
          [ session_answer/3,           % +Session, +Goal, -Answer
            note_wavering/2,            % +Session, +TrueAtoms
            wavering/3                  % +Session, ?Atom, ?Reading
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(oracle).
:- use_module(signature).
:- use_module(theory).

/** <module> One relation from an oracle whose cuts make it waver

    insert(X, [Y|T], [X,Y|T]) :- X =< Y, !.
    insert(X, [Y|T], [Y|R]) :- insert(X, T, R).

computes one list, and yet accepts insert(1, [2], [2,1]). No program without cuts
agrees with both, so a session takes one _reading_ of such a target:

  - computed(Modes): what it computes is true. That is so if its outputs are
    declared, or if its last argument is a term that it builds.
  - accepted: what it accepts is true, and its lists of instances may be short.
*/

%!  wavering(+Session, ?Atom, ?Reading) is nondet.
%
%   The oracle has been seen to waver on the relation of Atom.

wavering(Session, Atom, Reading) :-
    session_store(Session, Store),
    Store:wavering(Atom, Reading).

%!  session_answer(+Session, +Goal, -Answer) is det.
%
%   Answer is that of the session's oracle, in the reading taken.

session_answer(Session, Goal, Answer) :-
    get_dict(oracle, Session, Oracle),
    (   \+ wavering(Session, Goal, _)
    ->  ask_oracle(Oracle, Goal, Answer)
    ;   ground(Goal),
        wavering(Session, Goal, computed(Modes)),
        computed(Oracle, Modes, Goal, Truth)
    ->  Answer = Truth
    ;   ask_oracle(Oracle, Goal, Given),
        (   Given = instances(Atoms, _),
            wavering(Session, Goal, accepted)
        ->  Answer = instances(Atoms, some)
        ;   Answer = Given
        )
    ).

computed(Oracle, Modes, Atom, Truth) :-
    open_outputs(Modes, Atom, Goal),
    ask_oracle(Oracle, Goal, Answer),
    Answer = instances(Atoms, all),
    ground(Atoms),
    ( memberchk(Atom, Atoms) -> Truth = true ; Truth = false ).

%!  note_wavering(+Session, +TrueAtoms) is semidet.
%
%   Succeeds if the oracle, which has accepted TrueAtoms, does not compute them all.

note_wavering(Session, Atoms) :-
    _{oracle: Oracle, targets: Targets, store: Store} :< Session,
    Oracle = program(_),
    findall(Like-Reading,
            ( member(Target, Targets),
              Target = signature(Name, Arity, _, _),
              functor(Like, Name, Arity),
              \+ wavering(Session, Like, _),
              findall(Like, member(Like, Atoms), Own),
              reading(Oracle, Target, Own, Reading)
            ),
            Found),
    Found \== [],
    forall(member(Like-Reading, Found), assertz(Store:wavering(Like, Reading))).

%   The first atom tells whether the oracle can compute outputs at all.
reading(Oracle, signature(_, Arity, _, Declared), [First|Atoms], Reading) :-
    output_modes(Declared, Arity, Modes),
    computed(Oracle, Modes, First, _),
    once(( member(Atom, [First|Atoms]), computed(Oracle, Modes, Atom, Truth), Truth == false )),
    (   ( Declared \== any ; arg(Arity, Atom, Last), compound(Last) )
    ->  Reading = computed(Modes)
    ;   Reading = accepted
    ).

output_modes(any, Arity, Modes) :-
    !,
    Arity > 1,
    findall(in, between(2, Arity, _), Inputs),
    append(Inputs, [out], Modes).
output_modes(Modes, _, Modes) :-
    memberchk(out, Modes).
