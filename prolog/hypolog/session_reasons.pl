:- module(hypolog_session_reasons,
          [ why_lines/3,                % +Session, +Goal, -Lines
            query_lines/3               % +Session, +Goal, -Lines
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3, reverse/2]).
:- autoload(library(prolog_code), [comma_list/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(answer_text).
:- use_module(covering, [clause_goals/2]).
:- use_module(proof).
:- use_module(session_text).
:- use_module(theory).
:- use_module(theory_runs).

/** <module> Why a session's theory proves a goal, or does not
*/

most_lines(60).

%!  query_lines(+Session, +Goal, -Lines) is det.
%
%   Lines are what the theory answers.

query_lines(Session, Goal, Lines) :-
    theory_answer(Session, Goal, Answer),
    (   Answer = instances([First|Rest], _)
    ->  findall(Line, ( member(Atom, [First|Rest]), program_clause_text(Atom, Line) ), All),
        shortened(All, Lines)
    ;   mishap(Answer, Goal, Line)
    ->  Lines = [Line]
    ;   Answer == true
    ->  Lines = ["true."]
    ;   Lines = ["false."]
    ).

mishap(loops, Goal, Line) :-
    fault_text(loops(Goal), Line).
mishap(throws(Ball), Goal, Line) :-
    fault_text(throws(Goal, Ball), Line).

shortened(All, Lines) :-
    most_lines(Most),
    (   length(First, Most),
        append(First, [_|_], All)
    ->  append(First, ["..."], Lines)
    ;   Lines = All
    ).

%!  why_lines(+Session, +Goal, -Lines) is det.
%
%   Lines show the proof of Goal or, if it has none, where each clause fails.

why_lines(Session, Goal, Lines) :-
    theory_answer(Session, Goal, Answer),
    (   memberchk(Answer, [false, instances([], all)])
    ->  phrase(failure(Session, 0, Goal), Own),
        findall(Line, removed_line(Session, Goal, Line), Removed),
        append(Own, Removed, All)
    ;   theory_proof(Session, Goal, Tree)
    ->  phrase(proof(Session, 0, Tree), All)
    ;   mishap(Answer, Goal, Line),
        All = [Line]
    ),
    shortened(All, Lines).

line(Depth, Format, Arguments) -->
    { format(string(Text), Format, Arguments),
      Indent is 2 * Depth,
      format(string(Line), '~*c~s', [Indent, 0' , Text])
    },
    [Line].

proof(Session, Depth, node(Goal, Reference, Premises)) -->
    { most_lines(Most), Depth =< Most },
    !,
    { question_text(Goal, Text),
      placed_clause(Session, Reference, Clause),
      theory_clauses(Session, Clauses),
      once(( nth1(Number, Clauses, Same), Same =@= Clause )),
      Below is Depth + 1
    },
    line(Depth, '~s  by clause ~d', [Text, Number]),
    foldl(proof(Session, Below), Premises).
proof(_, Depth, builtin(Goal)) -->
    !,
    { question_text(Goal, Text) },
    line(Depth, '~s  by the background', [Text]).
proof(_, _, _) -->
    [].

failure(Session, Depth, Goal) -->
    { question_text(Goal, Text),
      theory_clauses(Session, Clauses),
      findall(Number-Goals, ( nth1(Number, Clauses, Clause), clause_goals(Clause, Head-Goals), Head = Goal ), Matching),
      Below is Depth + 1
    },
    (   { Matching == [] }
    ->  line(Depth, '~s matches the head of no clause', [Text])
    ;   line(Depth, '~s is not proved', [Text]),
        foldl(clause_failure(Session, Below), Matching)
    ).

%   The depth is bounded, or a long list would fill the screen.
clause_failure(Session, Depth, Number-Goals) -->
    (   { failing_goal(Session, Goals, Goal) }
    ->  { question_text(Goal, Text), Below is Depth + 1 },
        line(Depth, 'clause ~d needs ~s', [Number, Text]),
        (   { Depth < 12, session_target(Session, Goal) }
        ->  failure(Session, Below, Goal)
        ;   []
        )
    ;   line(Depth, 'clause ~d is cut off', [Number])
    ).

%   The goal after the longest part of the body that has a proof.
failing_goal(Session, Goals, Goal) :-
    get_dict(module, Session, Module),
    proof_budget(Budget),
    findall(Front-Rest, append(Front, Rest, Goals), Splits),
    reverse(Splits, LongestFirst),
    member(Front-Rest, LongestFirst),
    comma_list(Body, [true|Front]),
    bounded_proof(Module:Body, Budget, Outcome),
    Outcome == true,
    !,
    Rest = [Goal|_].

removed_line(Session, Goal, Line) :-
    findall(Clause-Reason, logged(Session, removed(Clause, Reason)), Oldest),
    reverse(Oldest, Newest),
    limit(3, ( member(Clause-Reason, Newest),
               \+ \+ clause_goals(Clause, Goal-_),
               \+ ( held_clause(Session, Held, _), Held =@= Clause ) )),
    entry_text(removed(Clause, Reason), Text),
    string_concat("earlier: ", Text, Line).
