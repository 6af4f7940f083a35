:- module(hypolog_loops,
          [ endless_calls/3,            % +Module:Goal, +Inferences, -Hunt
            loop_site/3                 % +Hunt, :Endless, -Site
          ]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, last/2, list_to_set/2, member/2, nextto/3, nth1/3, reverse/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- autoload(library(terms), [term_size/2]).
:- use_module(proof_tree).
:- use_module(runs).

/** <module> Where a run that does not end spends its time

The goal is interpreted, with a stack of the calls that are under way:

    frame(Module:Call, Caller, Size, Progress)

Call is a copy made at the time, and Caller the clause that made it. Progress is
progress(Clause, Answered): the clause that the call is trying, and whether it has
given an answer. Helpers that end by themselves are left to Prolog.
*/

:- meta_predicate loop_site(+, 1, -).

%   So many calls on the stack may be no smaller than their callers.
most_without_descent(500).

%!  endless_calls(+Goal, +Inferences, -Hunt) is semidet.
%
%   Hunt is hunt(Sign, Frames), with the outermost frame first. Sign is
%
%     - repeat: the last call is a variant of one above it that had no answer yet
%     - growth: the calls have long stopped getting smaller
%     - work: the last frame spent the Inferences, or asked a helper for answer upon answer
%
%   Fails if the interpreter comes to an end.

endless_calls(Goal, Inferences, hunt(Sign, Frames)) :-
    empty_assoc(Open),
    Helpers is Inferences // 10,
    statistics(inferences, Now),
    Last is Now + Inferences,
    Start = stack([], Open, 0, Helpers-Last),
    apart(\+ ( body_step(Goal, prove(Start), _), fail ), Inferences, error(endless(Sign, Innermost))),
    reverse(Innermost, Frames).

%   Open maps each predicate on the stack to `open`, and the hash of each call to its Progress.
prove(stack(Frames, Open0, Level0, Helpers-Last), Caller, Module:Goal, builtin(Goal)) :-
    % The run of a helper can swallow the signal that the inferences are spent.
    statistics(inferences, Now),
    ( Now > Last, Frames \== [] -> throw(endless(work, Frames)) ; true ),
    functor(Goal, Name, Arity),
    copy_term_nat(Goal, Call),
    (   predicate_property(Module:Goal, tabled)
    ->  call(Module:Goal)
    ;   Frames \== [],
        \+ get_assoc(Module:Name/Arity, Open0, _),
        run(Module:Call, limits(Helpers, 100), _, Ending),
        Ending \== cut_off
    ->  call_nth(Module:Goal, Count),
        ( Count * 100 > Helpers, Ending == more -> throw(endless(work, Frames)) ; true )
    ;   call_size(Call, Size),
        Progress = progress(none, false),
        Stack = [frame(Module:Call, Caller, Size, Progress)|Frames],
        variant_sha1(Module:Call, Hash),
        level(Frames, Size, Level0, Level),
        (   get_assoc(Hash, Open0, progress(_, false)),
            term_attvars(Goal, [])
        ->  throw(endless(repeat, Stack))
        ;   most_without_descent(Level)
        ->  throw(endless(growth, Stack))
        ;   true
        ),
        put_assoc(Hash, Open0, Progress, Open1),
        put_assoc(Module:Name/Arity, Open1, open, Open),
        watch_clause(Clause, Progress),
        catch(clause_step(Module:Goal, prove(stack(Stack, Open, Level, Helpers-Last)), Clause, _),
              Ball,
              thrown_in(Stack, Ball)),
        nb_setarg(2, Progress, true)
    ).

level(Frames, Size, Level0, Level) :-
    (   Frames = [frame(_, _, Above, _)|_],
        Size >= Above
    ->  Level is Level0 + 1
    ;   Level = Level0
    ).

thrown_in(Stack, Ball) :-
    (   memberchk(Ball, [inference_limit_exceeded, hypolog_stalled, error(resource_error(_), _)])
    ->  throw(endless(work, Stack))
    ;   throw(Ball)
    ).

%   What a recursion that ends usually lessens: the terms in the arguments of Goal,
%   and the magnitude of the integers among them.

call_size(Goal, Size) :-
    Goal =.. [_|Arguments],
    add_sizes(Arguments, 0, Size).

add_sizes([], Size, Size).
add_sizes([Argument|Arguments], Size0, Size) :-
    (   integer(Argument)
    ->  Size1 is Size0 + abs(Argument)
    ;   term_size(Argument, Cells),
        Size1 is Size0 + Cells
    ),
    add_sizes(Arguments, Size1, Size).

%!  loop_site(+Hunt, :Endless, -Site) is det.
%
%   call(Endless, Goal) says that Goal is not meant to end. Site is a dict:
%
%     - `clause` is the one to blame, and `suspects` are all that take part
%     - `why` is `repeat` or `growth` for a recursion, `entry` if the clause makes
%       a call that is not meant to end, or `work` if there is no recursion
%     - `chain` holds the calls that show it, each made by the one before
%     - `turn` holds the calls whose helpers may have misled them

loop_site(hunt(Sign, Frames), Endless, Site) :-
    Site = site{clause: Clause, suspects: Suspects, why: Why, chain: Chain, turn: Turn},
    (   first_call(Frames, frame(Parent, _, _, _), frame(Module:Call, Clause, _, _)),
        call(Endless, Call)
    ->  Why = entry,
        Suspects = [Clause],
        Chain = [Parent, Module:Call],
        Turn = [Parent]
    ;   cycle(Sign, Frames, Cycle)
    ->  callers(Cycle, Clauses),
        steepest(Cycle, Clause),
        entry(Frames, Cycle, Entry),
        callers([top, Entry], Starter),
        append(Clauses, Starter, Suspects),
        onset(Frames, Clauses, Onset),
        Cycle = [_|Period],
        chain(Onset, Period, Why, Chain),
        append(Turn, [_], Chain)
    ;   last(Frames, frame(Call, _, _, progress(Clause, _))),
        Why = work,
        callers(Frames, Above),
        Suspects = [Clause|Above],
        Chain = [Call],
        Turn = [Call]
    ).

%   Frame is the first of its predicate on the stack, and is not the outermost.
first_call(Frames, Parent, Frame) :-
    findall(Name/Arity-Position, ( nth1(Position, Frames, frame(_:Call, _, _, _)), functor(Call, Name, Arity) ), All),
    sort(1, @<, All, Firsts),
    sort(2, @<, Firsts, [_|Later]),
    member(_-Position, Later),
    Above is Position - 1,
    nth1(Above, Frames, Parent),
    nth1(Position, Frames, Frame).

%   Cycle is the last turn of the recursion: its first and last frames are alike.
cycle(repeat, Frames, Cycle) :-
    last(Frames, frame(Call, _, _, _)),
    last_turn(Frames, frame(Same, _, _, _), Same =@= Call, Cycle).
cycle(growth, Frames, Cycle) :-
    reverse(Frames, Reversed),
    append(_, [Last|Above], Reversed),
    Last = frame(_, Caller, _, _),
    reverse([Last|Above], Upper),
    last_turn(Upper, frame(_, Same, _, _), Same == Caller, Cycle),
    !.
cycle(work, Frames, Cycle) :-
    cycle(growth, Frames, Cycle),
    Cycle = [frame(_, _, Before, _)|_],
    last(Cycle, frame(_, _, After, _)),
    After >= Before.

last_turn(Frames, Start, Alike, Cycle) :-
    reverse(Frames, [Last|Above]),
    append(Between, [Start|_], Above),
    call(Alike),
    !,
    reverse([Last|Between], Below),
    Cycle = [Start|Below].

callers([_|Frames], Clauses) :-
    findall(Clause, ( member(frame(_, Clause, _, _), Frames), Clause \== query ), All),
    list_to_set(All, Clauses).

%   Entry is the first call of a predicate of Cycle.
entry(Frames, Cycle, Entry) :-
    member(Entry, Frames),
    Entry = frame(Module:Call, _, _, _),
    functor(Call, Name, Arity),
    functor(Head, Name, Arity),
    \+ \+ memberchk(frame(Module:Head, _, _, _), Cycle),
    !.

steepest(Cycle, Clause) :-
    findall(Growth-Caller,
            ( nextto(frame(_, _, Before, _), frame(_, Caller, After, _), Cycle), Growth is After - Before ),
            Steps),
    sort(1, @>=, Steps, [_-Clause|_]).

%   Onset starts with the first call from which one of Clauses makes no smaller a call.
onset(Frames, Clauses, Onset) :-
    (   append(_, Onset, Frames),
        Onset = [frame(_, _, Before, _), frame(_, Caller, After, _)|_],
        After >= Before,
        memberchk(Caller, Clauses)
    ->  true
    ;   Onset = Frames
    ).

%   Up to the first repeat within a few turns, or else two turns.
chain(Onset, Period, Why, Chain) :-
    length(Period, Length),
    Reach is 4 * Length + 1,
    first_calls(Reach, Onset, Calls),
    (   append(Before, [Again|_], Calls),
        member(Earlier, Before),
        Earlier =@= Again
    ->  Why = (repeat),
        append(Before, [Again], Chain)
    ;   Why = growth,
        Shown is 2 * Length + 1,
        first_calls(Shown, Onset, Chain)
    ).

first_calls(Count, Frames, Calls) :-
    once(findnsols(Count, Call, member(frame(Call, _, _, _), Frames), Calls)).
