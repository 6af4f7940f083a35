:- module(hypolog_debugger,
          [ examine/3                   % +Module:Goal, +Inquiry, -Finding
          ]).
:- use_module(library(apply), [convlist/3, include/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(diagnosis).
:- use_module(inquiry).
:- use_module(proof_tree).
:- use_module(runs).
:- use_module(library(solution_sequences), [limit/2]).
:- autoload(library(terms), [term_size/2]).
:- autoload(effects, [goal_effect/3]).
:- autoload(loops, [endless_calls/3, loop_site/3]).

/** <module> From a symptom to the fault behind it

A _symptom_ is a way in which a call departs from the oracle:

    wrong(Call, Answer)   missing(Call, Answer)   error(Call, Ball)   loop(Call)

It is explained by a symptom of a call made on the way, if there is one. If there
is none, the fault lies with the call's own predicate. Negations, conditions and
cuts make either kind of answer depend on the other, so the kind may change on
the way down. A call has its module, and an answer has none. A _fault_ is

  - wrong(Call, Answer, Clause, Premises, Doubts): Clause gave the wrong Answer from
    Premises (proof_tree.pl) that are not wrong. Each node holds Call-Answer. Clause
    is `none` if the answer did not come again when the call was interpreted.
  - missing(Call, Answer, Doubts): no clause gives Answer, though no call that
    they make is at fault.
  - error(Call, Ball, Clause, Callers): Clause throws. Callers are the Clause-Call
    pairs that led there from other predicates, innermost first.
  - loop(Site): see loop_site/3.

Doubts are the calls, or the Call-Answer pairs, that the oracle could not judge.
*/

%   A run is looked at for a repeated call once it has taken so many inferences.
first_patience(30 000).
short_hunt(300 000).

%!  examine(+Goal, +Inquiry, -Finding) is det.
%
%   Finding is found(Symptom, Fault), or none(Count, Extent) if Goal gave Count
%   answers and no symptom. Extent is `all` if they are all the intended ones,
%   `more` if there are further answers, `cut_off` if the oracle did not finish
%   either, `unknown` if it could not tell, or refused(Ball) if it threw.

examine(Module:Goal, Inquiry, Finding) :-
    (   program_goal(Module:Goal, Definer)
    ->  examine_call(Definer:Goal, Inquiry, Finding)
    ;   get_dict(inferences, Inquiry, Inferences),
        calls_made(body(Module:Goal), Inferences, Calls, _),
        examine_each(Calls, Inquiry, none(0, all), Finding)
    ).

examine_each([], _, Finding, Finding).
examine_each([_-Call|Calls], Inquiry, none(Count0, Extent0), Finding) :-
    examine_call(Call, Inquiry, First),
    (   First = none(Answers, Own)
    ->  Count is Count0 + Answers,
        ( Extent0 == all -> Extent = Own ; Extent = Extent0 ),
        examine_each(Calls, Inquiry, none(Count, Extent), Finding)
    ;   Finding = First
    ).

examine_call(Call, Inquiry, Finding) :-
    observe(Call, Inquiry, Run, Inferences),
    get_dict(answers, Inquiry, Most),
    trie_new(Examined),
    Case = case(Inquiry, limits(Inferences, Most), Examined),
    (   member(Kind, [wrong, error, loop, missing]),
        symptom(Kind, Inquiry, Run, Symptom),
        fault(Symptom, Case, Fault)
    ->  Finding = found(Symptom, Fault)
    ;   Run = run(_, Answers, _),
        length(Answers, Count),
        extent(Run, Inquiry, Extent),
        Finding = none(Count, Extent)
    ).

%   Inferences suffice for each call that this one needed.
observe(Call, Inquiry, run(Call, Answers, Ending), Inferences) :-
    inquiry{inferences: Budget, answers: Most} :< Inquiry,
    first_patience(Patience),
    First is min(Patience, Budget),
    run(Call, limits(First, Most), Early, Pause),
    ( Pause == cut_off -> first_sign(Call, Sign) ; Sign = end ),
    (   memberchk(Sign, [end, repeat])
    ->  Answers-Ending-Inferences = Early-Pause-First
    ;   % Filling gigabytes with a runaway recursion would take most of the time.
        ( Sign == growth -> Bytes is 8 * Budget ; current_prolog_flag(stack_limit, Bytes) ),
        with_spare_stack(Bytes, run(Call, limits(Budget, Most), Answers, Ending)),
        ( Ending == cut_off -> Inferences = First ; Inferences = Budget )
    ).

%   With side effects, a call that repeats may still end.
first_sign(Call, Sign) :-
    short_hunt(Inferences),
    (   endless_calls(Call, Inferences, Hunt),
        (   Hunt = hunt(repeat, _)
        ->  \+ goal_effect(Call, _, _),
            Found = (repeat)
        ;   loop_site(Hunt, ==(none), Site),
            get_dict(why, Site, growth),
            Found = growth
        )
    ->  Sign = Found
    ;   Sign = work
    ).

extent(run(_:Call, Answers, Ending), Inquiry, Extent) :-
    (   memberchk(Ending, [more, cut_off])
    ->  Extent = Ending
    ;   intended_answers(Inquiry, Call, Reply),
        (   Reply = refused(_)
        ->  Extent = Reply
        ;   Reply = answers(_, all),
            forall(member(Answer, Answers), right_answer(Inquiry, Call, Answer, true))
        ->  Extent = all
        ;   Extent = unknown
        )
    ).

symptom(wrong, Inquiry, run(Module:Call, Answers, _), wrong(Module:Call, Answer)) :-
    Answers \== [],
    (   reference_module(Inquiry, _),
        intended_answers(Inquiry, Call, answers(Right, _))
    ->  limit(20, stray_answer(Answers, Right, Answer))
    ;   member(Answer, Answers)
    ),
    right_answer(Inquiry, Call, Answer, Verdict),
    Verdict == false.
symptom(error, Inquiry, run(Call, _, error(Ball)), error(Call, Ball)) :-
    \+ is_refused(Inquiry, Call).
symptom(loop, Inquiry, run(Module:Call, _, cut_off), loop(Module:Call)) :-
    \+ endless_as_intended(Inquiry, Call).
symptom(missing, Inquiry, run(Module:Call, Answers, Ending), missing(Module:Call, Answer)) :-
    (   Ending == end
    ->  \+ among(Call, Answers)
    ;   Ending == more,
        reference_module(Inquiry, _)
    ),
    confirm_few(Inquiry, Call, Answers),
    intended_answers(Inquiry, Call, answers(Right, _)),
    limit(20, stray_answer(Right, Answers, Answer)),
    (   Ending == end
    ->  true
    ;   first_patience(Inferences),
        run(Module:Answer, limits(Inferences, 1), [], end)
    ).

%   Saying yes to an answer is less work for a person than typing it.
confirm_few(Inquiry, Call, Answers) :-
    (   ( reference_module(Inquiry, _) ; Answers = [_, _, _, _|_] )
    ->  true
    ;   forall(member(Answer, Answers), right_answer(Inquiry, Call, Answer, _))
    ).

%   A call on which the oracle throws is the caller's fault.
is_refused(Inquiry, _:Call) :-
    reference_module(Inquiry, _),
    intended_answers(Inquiry, Call, Reply),
    memberchk(Reply, [refused(_), answers(_, thrown)]).

endless_as_intended(Inquiry, Call) :-
    reference_module(Inquiry, _),
    intended_answers(Inquiry, Call, answers(_, some)).

%   A Case is case(Inquiry, Limits, Examined). Examined holds the calls on the way
%   down, which may be made again.
fault(wrong(Module:Call, Answer), Case, Fault) :-
    Case = case(Inquiry, _, _),
    proof_of(Module:Call, Answer, Case, Tree),
    !,
    false_clause(Tree, judge(Inquiry), node(Culprit-False, Clause, Premises), Unsure),
    convlist(tested_goal, Premises, Tests),
    calls_of_all(Tests, Case, Calls),
    (   cause([missing, wrong], Calls, Case, Deeper)
    ->  Fault = Deeper
    ;   findall(Made-Given, ( member(node(Made-Given, _, _), Unsure), \+ is_refused(Inquiry, Made) ),
                Doubts, Unjudged),
        unjudged(Calls, Inquiry, Unjudged),
        Fault = wrong(Culprit, False, Clause, Premises, Doubts)
    ).
fault(wrong(Call, Answer), Case, Fault) :-
    calls_of(clauses(Call), Case, Calls, _),
    (   cause([wrong, missing], Calls, Case, Deeper)
    ->  Fault = Deeper
    ;   Fault = wrong(Call, Answer, none, [], [])
    ).
fault(missing(Module:Call, Answer), Case, Fault) :-
    Case = case(Inquiry, Limits, Examined),
    trie_update(Examined, Module:Call, true),
    (   Answer \=@= Call,
        run(Module:Answer, Limits, [], end),
        right_answer(Inquiry, Answer, Answer, true)
    ->  Failing = Answer
    ;   Failing = Call
    ),
    calls_of(clauses(Module:Failing), Case, Calls, _),
    (   far_below(Calls, Case, Symptom)
    ->  fault(Symptom, Case, Fault)
    ;   cause([missing, wrong], Calls, Case, Deeper)
    ->  Fault = Deeper
    ;   unjudged(Calls, Inquiry, Doubts),
        Fault = missing(Module:Call, Answer, Doubts)
    ).
fault(error(Call, Ball), Case, Fault) :-
    calls_of(clauses(Call), Case, Calls, Clause),
    (   append(_, [Thrower], Calls),
        cause([error], [Thrower], Case, Deeper)
    ->  called_by(Deeper, Clause, Call, Thrower, Thrown)
    ;   arg(1, Case, Inquiry),
        reference_module(Inquiry, _),
        cause([wrong, error, missing], Calls, Case, Earlier)
    ->  Thrown = Earlier
    ;   Thrown = error(Call, Ball, Clause, [])
    ),
    (   Thrown = error(_, _, _, _),
        cause([wrong], Calls, Case, Wrong)
    ->  Fault = Wrong
    ;   Fault = Thrown
    ).
fault(loop(Call), Case, Fault) :-
    Case = case(Inquiry, _, _),
    get_dict(inferences, Inquiry, Budget),
    short_hunt(Short),
    member(Inferences, [Short, Budget]),
    endless_calls(Call, Inferences, Hunt),
    loop_site(Hunt, endless_as_intended(Inquiry), Site),
    (   misleading_helper(Site, Case, Deeper)
    ->  Fault = Deeper
    ;   ( Hunt = hunt(repeat, _) ; Inferences == Budget ; is_meant_to_be_quick(Inquiry, Call) )
    ->  Fault = loop(Site)
    ),
    !.

%   Otherwise a short hunt may have ended in a part of the run that is only long.
is_meant_to_be_quick(Inquiry, _:Call) :-
    reference_module(Inquiry, Oracle),
    first_patience(Patience),
    Inferences is Patience // 10,
    reference_reply(Oracle, Call, limits(Inferences, 1000), answers(_, all)).

%   A loop makes calls without end, so only its first ones are looked at.
misleading_helper(Site, case(Inquiry, limits(Inferences, Most), Examined), Fault) :-
    get_dict(turn, Site, Turn),
    Few is min(Most, 50),
    Case = case(Inquiry, limits(Inferences, Few), Examined),
    findall(Run,
            ( member(Frame, Turn),
              calls_made(clauses(Frame), Inferences, Calls, _),
              limit(8, ( member(_-Call, Calls), \+ ( member(Own, Turn), Own =@= Call ) )),
              tried(Call, Case, Run)
            ),
            Runs),
    cause([wrong, missing], Runs, Case, Fault).

%   A long recursion in which each level fails through one call is searched by halves.
far_below(Runs, Case, Symptom) :-
    failing_chain(200, Runs, Case, Chain),
    length(Chain, Length),
    Length >= 6,
    Array =.. [chain|Chain],
    arg(1, Case, Inquiry),
    (   missing_at(Length, Array, Inquiry, Lowest)
    ->  Symptom = Lowest
    ;   bisect(0, Length, Array, Inquiry, none, Symptom),
        Symptom \== none
    ).

failing_chain(Room, Runs, Case, Chain) :-
    (   Room > 0,
        include(has_failed, Runs, [Run])
    ->  Chain = [Run|More],
        arg(1, Run, Call),
        runs_below(clauses(Call), Case, Below, _),
        Left is Room - 1,
        failing_chain(Left, Below, Case, More)
    ;   Chain = []
    ).

has_failed(run(_, [], end)).

missing_at(Position, Array, Inquiry, Symptom) :-
    arg(Position, Array, Run),
    symptom(missing, Inquiry, Run, Symptom).

bisect(Above, Below, Array, Inquiry, Symptom0, Symptom) :-
    Middle is (Above + Below) // 2,
    (   Middle =:= Above
    ->  Symptom = Symptom0
    ;   missing_at(Middle, Array, Inquiry, Lower)
    ->  bisect(Middle, Below, Array, Inquiry, Lower, Symptom)
    ;   bisect(Above, Middle, Array, Inquiry, Symptom0, Symptom)
    ).

called_by(Deeper, Clause, _:Call, run(_:Thrower, _, _), Fault) :-
    (   Deeper = error(Inner, Ball, Faulty, Callers0),
        \+ ( functor(Call, Name, Arity), functor(Thrower, Name, Arity) )
    ->  append(Callers0, [Clause-Thrower], Callers),
        Fault = error(Inner, Ball, Faulty, Callers)
    ;   Fault = Deeper
    ).

%   Copying each call would take quadratic time in a large proof.
proof_of(Module:Call, Answer, case(Inquiry, limits(Inferences, _), _), Tree) :-
    first_patience(Patience),
    ( Inferences =< Patience, term_size(Call, Size), Size < 3000 -> Labeller = copied ; Labeller = by_mode ),
    copy_term(Call, Goal),
    get_dict(inferences, Inquiry, Budget),
    Slowly is 200 * Budget,
    apart(( proof_tree(Module:Goal, Tree, [label(hypolog_debugger:Labeller)]),
            copy_term_nat(Goal, Plain),
            Plain =@= Answer
          ),
          Slowly, Outcome),
    Outcome == true.

:- public copied/2, by_mode/2.

copied(Module:Goal, (Module:Call)-Goal) :-
    copy_term_nat(Goal, Call).

by_mode(Module:Goal, (Module:Call)-Goal) :-
    Goal =.. [Name|Arguments],
    inputs(Arguments, Inputs),
    Call =.. [Name|Inputs].

inputs([], []).
inputs([Argument|Arguments], [Input|Inputs]) :-
    ( var(Argument) -> true ; Input = Argument ),
    inputs(Arguments, Inputs).

judge(Inquiry, (_:Call)-Answer, Verdict) :-
    right_answer(Inquiry, Call, Answer, Verdict).

tested_goal(failed(Goal), body(Goal)).
tested_goal(passed(_, Guard), body(Guard)).
tested_goal(searched(Goal), body(Goal)).

calls_of_all([], _, []).
calls_of_all([Step|Steps], Case, Runs) :-
    calls_of(Step, Case, First, _),
    append(First, Rest, Runs),
    calls_of_all(Steps, Case, Rest).

calls_of(Step, Case, Runs, Clause) :-
    ( Step = clauses(Own) -> arg(3, Case, Examined), trie_update(Examined, Own, true) ; true ),
    runs_below(Step, Case, Runs, Clause).

runs_below(Step, Case, Runs, Clause) :-
    Case = case(_, limits(Inferences, _), _),
    Slowly is 50 * Inferences,
    calls_made(Step, Slowly, Calls, Clause),
    findall(Run, ( member(_-Call, Calls), tried(Call, Case, Run) ), Runs).

tried(Call, case(_, Limits, Examined), run(Call, Answers, Ending)) :-
    \+ trie_lookup(Examined, Call, _),
    run(Call, Limits, Answers, Ending).

%   Calls without answers come first: they are the likeliest, and the easiest to judge.
cause(Kinds, Runs, Case, Fault) :-
    Case = case(Inquiry, _, _),
    member(Kind, Kinds),
    ( Answers = [] ; Answers = [_|_] ),
    Run = run(_, Answers, _),
    member(Run, Runs),
    symptom(Kind, Inquiry, Run, Symptom),
    !,
    fault(Symptom, Case, Fault).

unjudged(Runs, Inquiry, Doubts) :-
    findall(Module:Call,
            ( member(run(Module:Call, Answers, end), Runs),
              \+ among(Call, Answers),
              intended_answers(Inquiry, Call, unknown)
            ),
            Doubts).
