:- module(hypolog_session_commands,
          [ obey_line/4,                % +Session, +Question, +Line, -Reply
            obey/4,                     % +Request, +Session, +Question, -Reply
            command_words/1,            % -Words
            named_clause/3,             % +Session, +Text, -Clause
            session_counts/2            % +Session, -Counts
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(alternatives).
:- use_module(answer_text).
:- use_module(covering, [clause_goals/2]).
:- use_module(knowledge).
:- use_module(memo).
:- use_module(session_reasons).
:- use_module(session_text).
:- use_module(theory).
:- use_module(trials).

/** <module> What a person may type in a session

Question is the outcome of settle/2. A Reply is `quit`, or Effect-Lines, where Effect
is `changed` if the session must be settled again, and otherwise `shown`. A line that
cannot be obeyed throws input_error/3 and changes nothing.
*/

command(theory, none, theory, "theory", "list the clauses").
command(facts, none, facts, "facts", "list what is known").
command('?-', Text, query(Text), "?- GOAL", "run the theory").
command('why not', Text, why(Text), "why not ATOM", "show where each clause fails").
command(why, Text, why(Text), "why ATOM", "show the proof; why alone says what a question is for").
command(refine, Text, refine(Text), "refine N", "show the refinements of clause N, or of a clause that you type").
command(others, none, others, "others", "list other theories that fit, and what tells them apart").
command(add, Text, add(Text), "add CLAUSE", "put a clause of your own into the theory").
command(drop, Text, drop(Text), "drop N", "take clause N out for good").
command(forget, Text, forget(Text), "forget ATOM", "withdraw what was said of an atom").
command(undo, none, undo, "undo", "take back your last step").
command(go, none, go, "go", "go on after Ctrl-C").
command(stats, none, stats, "stats", "count the questions").
command(help, none, help, "help", "show this").
command(quit, none, quit, "quit", "end the session and print the theory; so does Ctrl-D").

%!  command_words(-Words) is det.

command_words(["not"|Words]) :-
    findall(Word, ( command(Name, _, _, _, _), Name \== '?-', atom_string(Name, Word) ), Words).

%!  obey_line(+Session, +Question, +Line, -Reply) is det.

obey_line(Session, Question, Line, Reply) :-
    split_string(Line, "", " \t\r\n", [Trimmed]),
    (   ( Trimmed == "" ; string_concat("%", _, Trimmed) )
    ->  Request = nothing
    ;   command_request(Trimmed, Request)
    ->  true
    ;   Question = question(Goal, _),
        \+ is_statement(Session, Goal, Trimmed)
    ->  Request = answer(Trimmed)
    ;   memberchk(Trimmed, ["y", "yes", "n", "no", "?"])
    ->  Request = answer(Trimmed)
    ;   Request = state(Trimmed)
    ),
    obey(Request, Session, Question, Reply).

%   A command's word is followed by a space, so add(0, 0, 0) is a fact.
command_request(Line, Request) :-
    string_lower(Line, Lower),
    command(Name, Argument, Request, _, _),
    string_concat(Name, After, Lower),
    (   memberchk(After, ["", "."])
    ->  ( Argument == none -> true ; Argument = "" )
    ;   var(Argument),
        ( Name == '?-' ; string_concat(" ", _, After) ),
        atom_length(Name, Length),
        sub_string(Line, Length, _, 0, Argument)
    ).
command_request(Line, quit) :-
    memberchk(Line, ["q", "exit", "halt", "halt."]).

%   An atom that could be an instance that was asked for is taken as that.
is_statement(_, Goal, Line) :-
    ground(Goal),
    sub_string(Line, _, _, _, "("),
    !.
is_statement(Session, Goal, Line) :-
    catch(statement(Session, Line, Atom, Truth), input_error(_, _, _), fail),
    \+ ( Truth == true, \+ ground(Goal), subsumes_term(Goal, Atom) ).

statement(Session, Line, Atom, Truth) :-
    (   member(Prefix, ["not ", "\\+", "\u00AC"]),
        string_concat(Prefix, Text, Line)
    ->  Truth = false,
        target_atom(Session, Text, Atom)
    ;   typed_term(Session, Line, Term),
        ( subsumes_term(not(_), Term) -> Term = not(Atom), Truth = false ; Atom-Truth = Term-true ),
        check_target(Session, Atom)
    ).

typed_term(Session, Text, Term) :-
    get_dict(module, Session, Module),
    line_term(Text, Module, Term, _).

target_atom(Session, Text, Atom) :-
    typed_term(Session, Text, Atom),
    check_target(Session, Atom).

check_target(Session, Atom) :-
    (   nonvar(Atom),
        session_target(Session, Atom)
    ->  true
    ;   subsumes_term((_ :- _), Atom)
    ->  refuse_line("that is a clause", [], "To put it into the theory, write add before it.")
    ;   get_dict(targets, Session, Targets),
        findall(Name/Arity, member(signature(Name, Arity, _, _), Targets), Indicators),
        goals_text(Indicators, Listed),
        format(string(Fix), "The session learns ~s. Type help for the commands.", [Listed]),
        (   compound(Atom)
        ->  compound_name_arity(Atom, Given, Count),
            refuse_line("~q is not a target", [Given/Count], Fix)
        ;   refuse_line("that is neither a fact nor a command", [], Fix)
        )
    ).

%!  named_clause(+Session, +Text, -Clause) is det.
%
%   Text is a clause for a target, or the number of one in the theory.

named_clause(Session, Text, Clause) :-
    typed_term(Session, Text, Term),
    (   integer(Term)
    ->  theory_clauses(Session, Clauses),
        (   Term > 0, nth1(Term, Clauses, Clause)
        ->  true
        ;   refuse_line("there is no clause ~d", [Term], "Type theory to see their numbers.")
        )
    ;   ( subsumes_term((_ :- _), Term) -> Term = (Head :- _) ; Head = Term ),
        check_target(Session, Head),
        check_body(Session, Term),
        Clause = Term
    ).

check_body(Session, Clause) :-
    get_dict(module, Session, Module),
    (   catch(( assertz(Module:Clause, Reference), erase(Reference) ), error(_, _), fail)
    ->  true
    ;   refuse_line("the body of this clause is not a goal", [], "")
    ),
    clause_goals(Clause, _-Goals),
    (   member(Goal, Goals),
        callable(Goal),
        \+ predicate_property(Module:Goal, visible)
    ->  functor(Goal, Name, Arity),
        refuse_line("~q is not defined", [Name/Arity], "A clause may call the targets and the background.")
    ;   true
    ).

%!  obey(+Request, +Session, +Question, -Reply) is det.
%
%   Request is one of the commands above, or state(Text), tell(Text, Truth) or
%   answer(Text).

obey(nothing, _, _, shown-[]).
obey(quit, _, _, quit).
obey(go, _, _, changed-[]).
obey(state(Text), Session, _, changed-Lines) :-
    statement(Session, Text, Atom, Truth),
    tell_fact(Session, Atom, Truth, Lines).
obey(tell(Text, Truth), Session, _, changed-Lines) :-
    target_atom(Session, Text, Atom),
    tell_fact(Session, Atom, Truth, Lines).
obey(answer(Text), Session, Question, changed-[]) :-
    (   Question = question(Goal, _)
    ->  text_answer(Goal, Text, Answer),
        record(Session, answered(Goal, Answer))
    ;   refuse_line("no question is open", [], "State a fact, or type help.")
    ).
obey(forget(Text), Session, _, changed-["Forgotten."]) :-
    target_atom(Session, Text, Goal),
    record(Session, forgot(Goal)).
obey(undo, Session, _, changed-[Line|Lines]) :-
    (   last_step(Session, Step)
    ->  theory_clauses(Session, Before),
        undo_step(Session),
        theory_clauses(Session, After),
        step_text(Step, Text),
        format(string(Line), 'Took back: ~s', [Text]),
        findall(Change, ( only_in(Before, After, -, Change) ; only_in(After, Before, +, Change) ), Lines)
    ;   refuse_line("there is nothing to undo", [], "")
    ).
obey(add(Text), Session, _, changed-[]) :-
    named_clause(Session, Text, Clause),
    (   is_held(Session, Clause)
    ->  refuse_line("the theory has this clause already", [], "")
    ;   record(Session, added(Clause, typed))
    ).
obey(drop(Text), Session, _, changed-[]) :-
    named_clause(Session, Text, Clause),
    (   is_held(Session, Clause)
    ->  record(Session, removed(Clause, dropped))
    ;   refuse_line("the theory has no such clause", [], "Type theory, and then drop with a number.")
    ).
obey(theory, Session, _, shown-Lines) :-
    theory_lines(Session, Lines).
obey(facts, Session, _, shown-Lines) :-
    findall(Line, fact_line(Session, Line), Found),
    ( Found == [] -> Lines = ["Nothing is known yet."] ; Lines = Found ).
obey(query(Text), Session, _, shown-Lines) :-
    target_atom(Session, Text, Goal),
    query_lines(Session, Goal, Lines).
obey(why(Text), Session, Question, shown-Lines) :-
    (   Text \== ""
    ->  target_atom(Session, Text, Goal),
        why_lines(Session, Goal, Lines)
    ;   Question = question(_, Fault)
    ->  fault_text(Fault, Cause),
        ( Fault = missing(_) -> Aim = "a clause for it" ; Aim = "the false clause" ),
        format(string(Line), 'Because ~s. The answer helps to find ~s.', [Cause, Aim]),
        Lines = [Line]
    ;   refuse_line("why what?", [], "Write why and an atom.")
    ).
obey(refine(Text), Session, _, shown-Lines) :-
    named_clause(Session, Text, Clause),
    clause_refinements(Session, Clause, Refinements),
    findall(Line, refinement_line(Refinements, Line), Lines).
obey(others, Session, _, shown-Lines) :-
    rival_theories(Session, Rivals),
    (   Rivals == []
    ->  Lines = ["No other theory was found that fits and differs in one clause."]
    ;   findall(Line, ( member(Rival, Rivals), rival_line(Rival, Line) ), Lines)
    ).
obey(stats, Session, _, shown-Lines) :-
    session_counts(Session, Counts),
    findall(Line, ( member(Name-Count, Counts), format(string(Line), '~w: ~d', [Name, Count]) ), Lines).
obey(help, _, _, shown-Lines) :-
    findall(Line, ( help_row(Form, Meaning), format(string(Line), '~s~t~15|~s', [Form, Meaning]) ), Lines).

help_row("ATOM.", "state a true fact; to correct an answer, state the opposite").
help_row("not ATOM.", "state a false fact").
help_row("y  n  ?", "answer yes, no or don't know").
help_row("X = a ; X = b", "give all the true instances; end with ... if there are more").
help_row(Form, Meaning) :-
    command(_, _, _, Form, Meaning).

is_held(Session, Clause) :-
    held_clause(Session, Held, _),
    Held =@= Clause.

tell_fact(Session, Atom, Truth, Lines) :-
    get_dict(knowledge, Session, Knowledge),
    (   \+ ground(Atom)
    ->  refuse_line("a fact has no variables", [],
                    "Write constants in lower case. To run the theory, put ?- before the goal.")
    ;   known_fact(Knowledge, Atom, Truth)
    ->  Lines = ["That is known already."]
    ;   (   known_answer(Knowledge, Atom, Old),
            \+ memberchk(Old, [Truth, unknown])
        ->  question_text(Atom, Text),
            format(string(Line), 'Corrected: ~s was taken to be ~w.', [Text, Old]),
            Lines = [Line]
        ;   Lines = []
        ),
        record(Session, told(Atom, Truth))
    ).

step_text(told(Atom, Truth), Text) :-
    fact_text(Atom, Truth, Text).
step_text(answered(Goal, _), Text) :-
    question_text(Goal, Question),
    format(string(Text), 'the answer about ~s.', [Question]).
step_text(forgot(Goal), Text) :-
    question_text(Goal, Question),
    format(string(Text), 'forget ~s.', [Question]).
step_text(added(Clause, _), Text) :-
    program_clause_text(Clause, Written),
    string_concat("add ", Written, Text).
step_text(removed(Clause, _), Text) :-
    program_clause_text(Clause, Written),
    string_concat("drop ", Written, Text).

only_in(Clauses, Others, Sign, Line) :-
    member(Clause, Clauses),
    \+ ( member(Other, Others), Other =@= Clause ),
    program_clause_text(Clause, Text),
    format(string(Line), '~w ~s  % undone', [Sign, Text]).

fact_text(Atom, Truth, Text) :-
    question_text(Atom, Written),
    ( Truth == true -> Prefix = "" ; Prefix = "not " ),
    format(string(Text), '~s~s.', [Prefix, Written]).

fact_line(Session, Line) :-
    get_dict(knowledge, Session, Knowledge),
    (   known_fact(Knowledge, Atom, Truth),
        fact_text(Atom, Truth, Line)
    ;   closed_goal(Knowledge, Goal),
        question_text(Goal, Text),
        format(string(Line), '% no other instance of ~s is true', [Text])
    ).

refinement_line(Refinements, Line) :-
    limit(12, ( member(refinement(Clause, Support, Refutation), Refinements), Support > 0 )),
    program_clause_text(Clause, Text),
    (   Refutation = by(Fact)
    ->  question_text(Fact, Refuting),
        format(string(Line), '~s  % refuted by ~s', [Text, Refuting])
    ;   format(string(Line), '~s  % may cover ~d of the true facts', [Text, Support])
    ).
refinement_line(Refinements, Line) :-
    length(Refinements, All),
    aggregate_all(count, member(refinement(_, _, by(_)), Refinements), Refuted),
    aggregate_all(count, member(refinement(_, 0, none), Refinements), Useless),
    format(string(Line), 'Refinements in all: ~d. Refuted: ~d. Others that cover no true fact: ~d.',
           [All, Refuted, Useless]).

rival_line(rival(Old, New, Atom, Truth), Line) :-
    maplist(program_clause_text, [Old, New], [OldText, NewText]),
    question_text(Atom, Text),
    (   format(string(Line), '~s  in place of  ~s', [NewText, OldText])
    ;   ( Truth == true -> Opposite = false ; Opposite = true ),
        format(string(Line), '    would make ~s ~w.', [Text, Opposite])
    ).

%!  session_counts(+Session, -Counts) is det.
%
%   Counts has Name-Count pairs. Visits and repeats are there if they are counted.

session_counts(Session, [questions-Questions, 'facts stated'-Told, 'counter-examples'-Found, tests-Tests|Visits]) :-
    aggregate_all(count, ( logged(Session, answered(_, _)) ; logged(Session, replied(_, _)) ), Questions),
    aggregate_all(count, logged(Session, told(_, _)), Told),
    aggregate_all(count, logged(Session, found(_, _)), Found),
    trial_count(Session, Tests),
    get_dict(counts, Session, Memo),
    findall(Name-Count, ( get_dict(count_visits, Session, true),
                          member(Name, [visits, repeats]),
                          ( recall(Memo, counter(Name), Count) -> true ; Count = 0 ) ),
            Visits).
