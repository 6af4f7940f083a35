:- module(hypolog_repair_checks,
          [ repair_checks/5,            % +Finding, +Inquiry, +Module, -Required, -Further
            passes/2,                   % +Module, +Check
            expected_answer/2           % +Check, -Answer
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- autoload(library(terms), [term_size/2]).
:- use_module(inquiry).
:- use_module(proof_tree).
:- use_module(repair_variations).
:- use_module(runs).

/** <module> The goals on which a repair is tried

A _check_ is check(Call, Expected, Inferences), where Expected is gives(Answers),
starts(Answers) for a call with too many, has(Answer), lacks(Answer) or `ends`.

A person's checks are what that person has said. A program is also run on
variations of the calls that were met, and is never read.
*/

most_answers(30).

%!  repair_checks(+Finding, +Inquiry, +Module, -Required, -Further) is det.
%
%   Required is the check that the fault fails, and Further all the others,
%   cheapest first. All are calls of Module, where the fault is.

repair_checks(found(Symptom, Fault), Inquiry, Module, Required, Further) :-
    arg(1, Symptom, Goal),
    faulty_call(Fault, Own, Expected),
    ( Goal = Module:Top -> true ; Top = Own ),
    forall(member(Asked, [Own, Top]), ask_if_answered(Inquiry, Asked)),
    replies(Inquiry, Replies),
    % A call that loops or throws may be one that should never have been made.
    ( Expected == ends -> Call = Top ; Call = Own ),
    required_check(Call, Expected, Replies, Inquiry, Module, Required),
    (   reference_module(Inquiry, Oracle)
    ->  findall(Met, ( ( member(Met, [Own, Top]) ; member(Met-_, Replies) ), program_goal(Module:Met, Module) ), Calls),
        findall(Answer, limit(50, ( member(_-answers(Answers, _), Replies), member(Answer, Answers) )), Given),
        varied_calls(Calls, Given, Varied),
        convlist(reference_check(Symptom, Oracle, Module), Varied, Checks)
    ;   findall(Check, said_check(Symptom, Replies, Module, Check), Checks)
    ),
    sort(3, @=<, Checks, Further).

faulty_call(wrong(_:Call, Answer, _, _, _), Call, lacks(Answer)).
faulty_call(missing(_:Call, Answer, _), Call, has(Answer)).
faulty_call(error(_:Call, _, _, _), Call, ends).
faulty_call(loop(Site), Call, ends) :-
    get_dict(chain, Site, [_:Call|_]).

%   A person who has had enough still gets the repair that fits what was said.
ask_if_answered(Inquiry, Call) :-
    catch(intended_answers(Inquiry, Call, _), hypolog_no_answer, true).

required_check(Call, AtLeast, Replies, Inquiry, Module, check(Call, Expected, Inferences)) :-
    get_dict(inferences, Inquiry, Most),
    own_cost(Module:Call, limits(30 000, 1000), Own),
    (   reference_module(Inquiry, Oracle)
    ->  cost(reference_reply(Oracle, Call, limits(Most, 1000), _), Reference)
    ;   Reference = 0
    ),
    Inferences is min(Most, 3000 + 10 * max(Own, Reference)),
    (   member(Same-answers(Right, all), Replies),
        Same =@= Call
    ->  Expected = gives(Right)
    ;   Expected = AtLeast
    ).

own_cost(Call, Limits, Cost) :-
    cost(run(Call, Limits, _, Ending), Inferences),
    ( Ending == cut_off -> Cost = 0 ; Cost = Inferences ).

cost(Goal, Inferences) :-
    abolish_all_tables,
    statistics(inferences, Before),
    call(Goal),
    statistics(inferences, After),
    Inferences is After - Before.

%   Unless a loop is being repaired, a call that is cut off may only be slow, and is left out.
reference_check(Symptom, Oracle, Module, Call, check(Call, Expected, Inferences)) :-
    most_answers(Most),
    term_size(Call, Size),
    Budget is 20 000 + 100 * Size,
    cost(reference_reply(Oracle, Call, limits(Budget, Most), answers(Answers, Extent)), Reference),
    ( Extent == all -> Expected = gives(Answers) ; length(Answers, Most), Expected = starts(Answers) ),
    Patience is 2000 + 30 * Reference,
    cost(run(Module:Call, limits(Patience, Most), _, Ending), Own),
    (   Ending == cut_off
    ->  Symptom = loop(_),
        Inferences is 500 + 10 * Reference
    ;   Inferences is 200 + 5 * max(Own, Reference)
    ).

%   With cuts, a program may accept a false atom that it would never give as an answer.
said_check(Symptom, Replies, Module, check(Call, Expected, Inferences)) :-
    (   Symptom = wrong(Module:Call, Answer),
        Expected = lacks(Answer)
    ;   Symptom =.. [Kind, Module:Call|_],
        memberchk(Kind, [loop, error]),
        Expected = ends
    ;   member(Call-answers(Answers, Extent), Replies),
        program_goal(Module:Call, Module),
        (   Extent == all
        ->  Expected = gives(Answers),
            \+ ( ground(Call), Answers == [], run(Module:Call, limits(200 000, 1), [_], _) )
        ;   member(Answer, Answers),
            Expected = has(Answer)
        )
    ),
    own_cost(Module:Call, limits(200 000, 1000), Own),
    Inferences is 10 000 + 10 * Own.

%!  expected_answer(+Check, -Answer) is nondet.

expected_answer(check(_, Expected, _), Answer) :-
    (   Expected = has(Answer)
    ;   ( Expected = gives(Answers) ; Expected = starts(Answers) ),
        member(Answer, Answers)
    ).

%!  passes(+Module, +Check) is semidet.

passes(Module, check(Call, Expected, Inferences)) :-
    (   Expected = gives(Right)
    ->  length([one_too_many|Right], Most)
    ;   Expected = starts(Right)
    ->  length(Right, Most)
    ;   Most = 1000
    ),
    % A wild change can square a number at each step.
    Bytes is 500 000 + 100 * Inferences,
    with_spare_stack(Bytes, run(Module:Call, limits(Inferences, Most), Answers, Ending)),
    meets(Expected, Answers, Ending).

meets(gives(Right), Answers, end) :-
    \+ stray_answer(Answers, Right, _),
    \+ stray_answer(Right, Answers, _).
meets(starts(Right), Answers, more) :-
    Answers =@= Right.
meets(has(Answer), Answers, Ending) :-
    memberchk(Ending, [end, more]),
    among(Answer, Answers).
meets(lacks(Answer), Answers, Ending) :-
    memberchk(Ending, [end, more]),
    \+ among(Answer, Answers).
meets(ends, _, end).
