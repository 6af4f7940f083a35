:- module(hypolog_session_text,
          [ program_clause_text/2,      % +Clause, -Text
            goals_text/2,               % +Goals, -Text
            entry_text/2,               % +Entry, -Text
            reason_text/2,              % +Reason, -Text
            fault_text/2,               % +Fault, -Text
            shortfall_lines/2,          % +Session, -Lines
            theory_lines/2              % +Session, -Lines
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth1/3]).
:- use_module(answer_text).
:- use_module(clause_text).
:- use_module(inference).
:- use_module(steadfast).
:- use_module(theory).
:- use_module(theory_runs).
:- use_module(trials).

/** <module> The words for what happens in a session

Prolog's toplevel and the command line say the same.
*/

%!  program_clause_text(+Clause, -Text) is det.
%
%   Text has its full stop, and `_` for a variable that stands once.

program_clause_text(Clause, Text) :-
    term_singletons(Clause, Singletons),
    maplist(anonymous, Singletons, Names),
    clause_text(Clause, Names, Open),
    string_concat(Open, ".", Text).

anonymous(Variable, '_' = Variable).

%!  goals_text(+Goals, -Text) is det.

goals_text(Goals, Text) :-
    maplist(question_text, Goals, Texts),
    atomic_list_concat(Texts, ', ', Atom),
    atom_string(Atom, Text).

%!  entry_text(+Entry, -Text) is semidet.
%
%   Text shows an entry of the log (theory.pl) that is not the person's own.

entry_text(added(Clause, Reason), Text) :-
    change_text(+, Clause, Reason, Text).
entry_text(removed(Clause, Reason), Text) :-
    change_text(-, Clause, Reason, Text).
entry_text(replied(Goal, Answer), Text) :-
    answer_text("asked", Goal, Answer, Text).
entry_text(found(Goal, Answer), Text) :-
    answer_text("counter-example", Goal, Answer, Text).

change_text(Sign, Clause, Reason, Text) :-
    program_clause_text(Clause, Written),
    reason_text(Reason, Why),
    format(string(Text), '~w ~s  % ~s', [Sign, Written, Why]).

answer_text(Label, Goal, Answer, Text) :-
    question_text(Goal, Question),
    (   Answer = instances([], all)
    ->  Words = "has no true instance"
    ;   Answer = instances(Atoms, Extent)
    ->  goals_text(Atoms, Listed),
        ( Extent == all -> Kind = "just" ; Kind = "at least" ),
        format(string(Words), 'has ~s ~s', [Kind, Listed])
    ;   format(string(Words), 'is ~w', [Answer])
    ),
    format(string(Text), '~s: ~s ~s', [Label, Question, Words]).

%!  reason_text(+Reason, -Text) is det.

reason_text(Reason, Text) :-
    once(reason_words(Reason, Format, Groups)),
    maplist(goals_text, Groups, Texts),
    format(string(Text), Format, Texts).

reason_words(covers(Goal), 'covers ~s', [[Goal]]).
reason_words(given, 'from the starting program', []).
reason_words(typed, 'you added it', []).
reason_words(restored, 'its refutation is withdrawn', []).
reason_words(refuted(_, Head-[]), 'gives the false ~s', [[Head]]).
reason_words(refuted(_, Head-Body), 'gives the false ~s from the true ~s', [[Head], Body]).
reason_words(suspected(_, Head-_, Unknown), 'gives the false ~s; only suspected, as this is not known: ~s',
             [[Head], Unknown]).
reason_words(loops(Goal), 'loops on ~s', [[Goal]]).
reason_words(throws(Goal), 'goes wrong on ~s', [[Goal]]).
reason_words(redundant, 'no longer needed', []).
reason_words(overtaken, 'its own goal is covered by now, so a simpler clause may do', []).
reason_words(dropped, 'you dropped it', []).

%!  fault_text(+Fault, -Text) is det.
%
%   Text says what is wrong, for a theory_fault/2.

fault_text(Fault, Text) :-
    fault_words(Fault, Format, Goal),
    question_text(Goal, Written),
    format(string(Text), Format, [Written]).

fault_words(wrong(_, Goal), 'the theory proves ~s, which is false', Goal).
fault_words(missing(Goal), 'the theory misses ~s', Goal).
fault_words(loops(Goal), 'the theory loops on ~s', Goal).
fault_words(throws(Goal, _), 'the theory raises an error on ~s', Goal).

%!  shortfall_lines(+Session, -Lines) is det.
%
%   Lines name the goals for which no clause was found, with the bound that was met,
%   and the targets on which the oracle wavers or is silent.

shortfall_lines(Session, Lines) :-
    findall(Line, shortfall(Session, Line), Lines).

shortfall(Session, Line) :-
    stuck_goal(Session, Goal, Bound),
    \+ theory_answer(Session, Goal, true),
    question_text(Goal, Text),
    bound_advice(Bound, Advice),
    format(string(Line), 'No clause was found for ~s: ~s', [Text, Advice]).
shortfall(Session, Line) :-
    wavering(Session, Atom, Reading),
    functor(Atom, Name, Arity),
    ( Reading == accepted -> Verb = accepts ; Verb = computes ),
    format(string(Line), "The oracle's ~q accepts more than it computes. What it ~w was taken as true.", [Name/Arity, Verb]).
shortfall(Session, Line) :-
    untried_target(Session, Relation),
    format(string(Line), "The oracle gave no answer about ~q, so its clauses are untested. Does it loop or raise an error?",
           [Relation]).

bound_advice(work, "the search reached its limit on work. Give a smaller example, or more background.").
bound_advice(questions, "many questions in a row led to none. State a smaller fact, or add a clause.").
bound_advice(size, "the search reached max_body. Raise it, or give more background.").
bound_advice(language, "every clause that covers it is refuted or was removed.").

%!  theory_lines(+Session, -Lines) is det.

theory_lines(Session, Lines) :-
    theory_clauses(Session, Clauses),
    (   Clauses == []
    ->  Lines = ["The theory is empty."]
    ;   findall(Line, ( nth1(Number, Clauses, Clause),
                        program_clause_text(Clause, Text),
                        format(string(Line), '~d. ~s', [Number, Text]) ),
                Lines)
    ).
