:- module(hypolog_proof,
          [ bounded_proof/3,            % :Goal, +Inferences, -Outcome
            background_answer/4,        % +Module:Goal, +Mode, +Wanted, ?Outputs
            guess_modes/2,              % +Module, +Name/Arity
            has_guessed_modes/2,        % +Module, +Goal
            call_in_working_mode/1,     % +Module:Goal
            proof_budget/1,             % -Inferences
            budget_after/2,             % +Outcome, -Inferences
            trouble/3,                  % ?Module, ?Kind, ?Goal
            confine_background/0
          ]).
:- use_module(library(lists), [member/2]).
:- autoload(library(terms), [term_size/2]).
:- autoload(library(prolog_wrap), [wrap_predicate/4]).
:- set_prolog_flag(optimise, true).

/** <module> Calling code that may loop, throw or halt

Proofs are bounded by inferences, so that results do not depend on the machine.
Only a call that escapes that count, by sleeping or by catching the signal that
it is over budget, is ended by the clock.
*/

:- meta_predicate bounded_proof(0, +, -).

:- create_prolog_flag(hypolog_proof_budget, 10 000 000, [keep(true)]).

:- dynamic
    trouble_seen/4,                     % Module, Name/Arity, Kind, Goal
    reduced_budget/5,                   % Module, Name, Arity, Mode, Inferences
    guessed/3,                          % Module, Name, Arity
    watching/0.

%!  proof_budget(-Inferences) is det.
%
%   The most that one call of the background may take: the Prolog flag
%   `hypolog_proof_budget`.

proof_budget(Inferences) :-
    current_prolog_flag(hypolog_proof_budget, Inferences).

%!  bounded_proof(:Goal, +Inferences, -Outcome) is det.
%
%   Outcome is `true` (and Goal is bound), `false`, error(Ball), `cut_off` if it
%   ran out of Inferences or of stack, or `stalled` if the clock ended it.

bounded_proof(Goal, Inferences, Outcome) :-
    statistics(inferences, Start),
    b_setval(hypolog_proof_start, Start),
    (   catch(call_with_inference_limit(Goal, Inferences, Result), Ball, true)
    ->  true
    ;   Result = false
    ),
    b_setval(hypolog_proof_start, idle),
    statistics(inferences, End),
    (   nonvar(Ball)
    ->  thrown_outcome(Ball, Outcome)
    ;   End - Start >= Inferences       % also when Goal caught the limit itself
    ->  Outcome = cut_off
    ;   Result == false
    ->  Outcome = false
    ;   Result == inference_limit_exceeded
    ->  Outcome = cut_off
    ;   Outcome = true
    ).

thrown_outcome(Ball, Outcome) :-
    (   memberchk(Ball, [hypolog_interrupted, time_limit_exceeded, unwind(_)])
    ->  throw(Ball)
    ;   Ball == hypolog_stalled
    ->  Outcome = stalled
    ;   Ball = error(resource_error(_), _)
    ->  Outcome = cut_off
    ;   Outcome = error(Ball)
    ).

%!  background_answer(+Goal, +Mode, +Wanted, ?Outputs) is nondet.
%
%   Outputs, a term of Goal's variables, is bound by the `first` or by `all`
%   answers of Goal, as Wanted. Mode is the bit set of its unbound arguments. A
%   call that goes wrong has no answers, and is noted as trouble/3.

background_answer(Module:Goal, Mode, Wanted, Outputs) :-
    functor(Goal, Name, Arity),
    (   reduced_budget(Module, Name, Arity, Mode, Inferences)
    ->  Inferences > 0
    ;   proof_budget(Budget),
        ( Mode =\= 0, guessed(Module, Name, Arity) -> Inferences is Budget // 200 ; Inferences = Budget )
    ),
    (   Mode =\= 0,
        guessed(Module, Name, Arity)
    ->  Call = ground_answer(Module:Goal)
    ;   Call = Module:Goal
    ),
    bounded_proof(answers(Wanted, Call, Outputs, Answers), Inferences, Outcome),
    (   Outcome == true
    ->  member(Outputs, Answers),
        (   ground(Outputs)
        ->  true
        ;   note_trouble(Module, unbound, Goal)
        )
    ;   Outcome \== false,
        learn_from(Outcome, Module:Goal, Mode),
        fail
    ).

%   Answers that keep growing are the mark of an endless enumeration.
ground_answer(Goal) :-
    term_size(Goal, Given),
    catch(Goal, error(Error, Context), unless_endless(error(Error, Context))),
    (   acyclic_term(Goal),
        ground(Goal)
    ->  term_size(Goal, Size),
        ( Size =< 10 * Given + 200 -> true ; throw(hypolog_outgrown) )
    ;   throw(hypolog_wrong_mode)
    ).

unless_endless(Error) :-
    (   Error = error(resource_error(tripwire(_, _)), _)
    ->  throw(hypolog_outgrown)
    ;   Error = error(type_error(acyclic_term, _), _)
    ->  throw(hypolog_wrong_mode)
    ;   throw(Error)
    ).

answers(first, Goal, Outputs, [Outputs]) :-
    \+ \+ Goal.
answers(all, Goal, Outputs, Answers) :-
    findall(Plain, ( Goal, copy_term_nat(Outputs, Plain) ), Answers),
    acyclic_term(Answers).

%   A relation that wants more arguments bound has just told us its modes.
learn_from(error(error(instantiation_error, _)), _, Mode) :-
    Mode =\= 0,
    !.
learn_from(error(hypolog_wrong_mode), Goal, Mode) :-
    !,
    reduce_budget(Goal, Mode, 0).
learn_from(error(hypolog_outgrown), Module:Goal, Mode) :-
    !,
    note_trouble(Module, outgrown, Goal),
    reduce_budget(Module:Goal, Mode, 0).
learn_from(Outcome, Module:Goal, Mode) :-
    note_trouble(Module, Outcome, Goal),
    (   budget_after(Outcome, Inferences)
    ->  ( Mode =\= 0, has_guessed_modes(Module, Goal) -> Left = 0 ; Left = Inferences ),
        reduce_budget(Module:Goal, Mode, Left)
    ;   true
    ).

reduce_budget(Module:Goal, Mode, Inferences) :-
    functor(Goal, Name, Arity),
    retractall(reduced_budget(Module, Name, Arity, Mode, _)),
    assertz(reduced_budget(Module, Name, Arity, Mode, Inferences)).

%!  guess_modes(+Module, +Relation) is det.
%!  has_guessed_modes(+Module, +Goal) is semidet.
%
%   Relation works on terms and has no declared modes, so many ways to call it
%   have endless answers. One that leaves a variable unbound, builds ever larger
%   terms or takes a two-hundredth of the budget is not tried again.

guess_modes(Module, Name/Arity) :-
    assertz(guessed(Module, Name, Arity)).

has_guessed_modes(Module, Goal) :-
    functor(Goal, Name, Arity),
    guessed(Module, Name, Arity).

%!  call_in_working_mode(+Goal) is nondet.
%
%   As background_answer/4 for all answers, in the mode that Goal has.

call_in_working_mode(Module:Goal) :-
    Goal =.. [_|Arguments],
    unbound_mask(Arguments, Mode),
    term_variables(Goal, Outputs),
    background_answer(Module:Goal, Mode, all, Outputs).

unbound_mask([], 0).
unbound_mask([Argument|Arguments], Mask) :-
    unbound_mask(Arguments, Later),
    ( ground(Argument) -> Mask is 2 * Later ; Mask is 2 * Later + 1 ).

%!  budget_after(+Outcome, -Inferences) is semidet.
%
%   What has looped once is likely to loop again, and gets only Inferences for
%   it. Fails if Outcome is that of a proof that ended by itself.

budget_after(cut_off, 10 000).
budget_after(stalled, 0).

%!  trouble(?Module, ?Kind, ?Goal) is nondet.
%
%   Goal is the first call of its relation that went wrong in this way. Kind is
%   an outcome of bounded_proof/3, `unbound` if an answer had variables, or
%   `outgrown` if a guessed mode was given up for the size of its answers.

trouble(Module, Kind, Goal) :-
    trouble_seen(Module, _, Kind, Goal).

note_trouble(Module, Kind, Goal) :-
    functor(Goal, Name, Arity),
    functor(Kind, KindName, KindArity),
    functor(Like, KindName, KindArity),
    (   trouble_seen(Module, Name/Arity, Like, _)
    ->  true
    ;   ( acyclic_term(Kind) -> Finite = Kind ; Finite = error(error(type_error(acyclic_term, cycle), _)) ),
        copy_term_nat(Finite-Goal, PlainKind-PlainGoal),
        assertz(trouble_seen(Module, Name/Arity, PlainKind, PlainGoal))
    ).

%!  confine_background is det.
%
%   For a process that exists to run others' code: halt/1 and abort/0 become
%   exceptions, and a bounded proof of the calling thread that has computed or
%   slept for some seconds is stalled.

confine_background :-
    watching,
    !.
confine_background :-
    assertz(watching),
    wrap_predicate(system:halt(Status), hypolog, _, throw(error(hypolog_halt(Status), _))),
    wrap_predicate(system:abort, hypolog, _, throw(error(hypolog_halt(abort), _))),
    nb_setval(hypolog_proof_start, idle),
    nb_setval(hypolog_proof_watched, none),
    thread_self(Prover),
    thread_create(watch(Prover), _, [detached(true)]).

watch(Prover) :-
    repeat,
    sleep(0.5),
    thread_signal(Prover, hypolog_proof:check_for_stall),
    fail.

:- public check_for_stall/0.

%   A proof is known by the inference count at its start. A moment is Cpu-Wall, with
%   the CPU time of this thread. Kept are the proof's first moment, the CPU time at
%   the last check, and the wall time at which it was last seen to work.
check_for_stall :-
    b_getval(hypolog_proof_start, Start),
    statistics(cputime, Cpu),
    get_time(Wall),
    (   Start \== idle,
        nb_getval(hypolog_proof_watched, watched(Start, First, LastCpu, Worked0))
    ->  ( Cpu - LastCpu > 0.001 -> Worked = Wall ; Worked = Worked0 ),
        (   is_stalled(First, Worked, Cpu-Wall)
        ->  nb_setval(hypolog_proof_watched, none),    % signals may have queued up
            throw(hypolog_stalled)
        ;   nb_setval(hypolog_proof_watched, watched(Start, First, Cpu, Worked))
        )
    ;   nb_setval(hypolog_proof_watched, watched(Start, Cpu-Wall, Cpu, Wall))
    ).

%   A larger budget buys more time: half a second for each million inferences. A proof
%   may compute for so long, however busy the machine is, or sleep for so long. The
%   last test is for one that mostly sleeps.
is_stalled(FirstCpu-FirstWall, Worked, Cpu-Wall) :-
    proof_budget(Inferences),
    Seconds is max(2, Inferences / 2 000 000),
    (   Cpu - FirstCpu >= Seconds
    ->  true
    ;   Wall - Worked >= Seconds
    ->  true
    ;   Wall - FirstWall >= 30 * Seconds
    ).
