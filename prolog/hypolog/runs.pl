:- module(hypolog_runs,
          [ run/4,                      % +Module:Goal, +Limits, -Answers, -Ending
            calls_made/4,               % +Step, +Inferences, -Calls, -Clause
            watch_clause/2,             % -Clause, +Latest
            among/2,                    % +Answer, +Answers
            apart/3,                    % :Goal, +Inferences, -Outcome
            with_spare_stack/2          % +Bytes, :Goal
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(proof).
:- use_module(proof_tree).

/** <module> Trying a goal of a program that may be faulty

A run is bounded, prints nothing and leaves the database as it was.
*/

:- meta_predicate
    apart(0, +, -),
    with_spare_stack(+, 0).

%!  run(+Goal, +Limits, -Answers, -Ending) is det.
%
%   Limits is limits(Inferences, MostAnswers). Answers are the distinct instances
%   of Goal that Prolog gave, in order and without the module. Ending is `end`,
%   `more` if there were MostAnswers, `cut_off` or error(Ball).

run(Module:Goal, limits(Inferences, Most), Answers, Ending) :-
    trie_new(Seen),
    apart(\+ enough_answers(Module:Goal, Most, Seen), Inferences, Outcome),
    ending(Outcome, Ending),
    in_order(Seen, Answers).

enough_answers(Module:Goal, Most, Seen) :-
    call(Module:Goal),
    note(Seen, Goal),
    trie_property(Seen, value_count(Most)).

note(Seen, Term) :-
    copy_term_nat(Term, Plain),
    (   \+ acyclic_term(Plain)
    ->  throw(error(representation_error(acyclic_term), _))
    ;   trie_lookup(Seen, Plain, _)
    ->  true
    ;   trie_property(Seen, value_count(Count)),
        trie_insert(Seen, Plain, Count)
    ).

in_order(Seen, Terms) :-
    findall(Number-Term, trie_gen(Seen, Term, Number), Pairs),
    trie_destroy(Seen),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Terms).

ending(true, end).
ending(false, more).
ending(cut_off, cut_off).
ending(stalled, cut_off).
ending(error(Ball), Ending) :-
    ( Ball == inference_limit_exceeded -> Ending = cut_off ; Ending = error(Ball) ).

%!  apart(:Goal, +Inferences, -Outcome) is det.
%
%   As bounded_proof/3, without output or changes to the database.

apart(Goal, Inferences, Outcome) :-
    current_output(Output),
    setup_call_cleanup(( open_null_stream(Null), set_output(Null) ),
                       snapshot(catch(bounded_proof(Goal, Inferences, Outcome), Ball, late_limit(Ball, Outcome))),
                       ( set_output(Output), close(Null, [force(true)]) )).

%   A limit may strike once more while the stack is being unwound.
late_limit(Ball, cut_off) :-
    ( memberchk(Ball, [inference_limit_exceeded, hypolog_stalled]) -> true ; throw(Ball) ).

%!  with_spare_stack(+Bytes, :Goal) is semidet.
%
%   Prolog's stacks may grow by about Bytes in Goal. A run that needs more is cut off.

with_spare_stack(Bytes, Goal) :-
    current_prolog_flag(stack_limit, Limit),
    statistics(globalused, Global),
    statistics(localused, Local),
    statistics(trailused, Trail),
    Small is min(Limit, 4 * (Global + Local + Trail) + Bytes),
    setup_call_cleanup(catch(set_prolog_flag(stack_limit, Small), error(permission_error(_, _, _), _), true),
                       once(Goal),
                       set_prolog_flag(stack_limit, Limit)).

%!  calls_made(+Step, +Inferences, -Calls, -Clause) is det.
%
%   Calls are the distinct calls of the program that are made directly, in order,
%   in seeking all answers of clauses(Module:Goal) or of body(Module:Body). Each is
%   Caller-(Module:Call), where Caller is a clause. Clause was the last to be tried.

calls_made(Step, Inferences, Calls, Clause) :-
    trie_new(Seen),
    Latest = latest(none),
    watch_clause(Tried, Latest),
    apart(\+ ( step(Step, noted_call(Seen), Tried), fail ), Inferences, _),
    arg(1, Latest, Clause),
    in_order(Seen, Calls).

step(clauses(Goal), Prover, Clause) :-
    clause_step(Goal, Prover, Clause, _).
step(body(Body), Prover, _) :-
    body_step(Body, Prover, _).

noted_call(Seen, Caller, Call, builtin(Call)) :-
    note(Seen, Caller-Call),
    call(Call).

%!  watch_clause(-Clause, +Latest) is det.
%
%   Each value that Clause takes is kept in the first argument of Latest, where an
%   exception does not undo it.

watch_clause(Clause, Latest) :-
    freeze(Clause, nb_setarg(1, Latest, Clause)).

%!  among(+Answer, +Answers) is semidet.
%
%   Answer is an instance of one of Answers.

among(Answer, Answers) :-
    member(General, Answers),
    subsumes_term(General, Answer),
    !.
