:- module(hypolog_session_service,
          [ open_session/5,             % +Task, +Oracle, +Program, +Options, -Reply
            resume/2,                   % +Source, -Reply
            add_program/1,              % -Reply
            settle/1,                   % -Reply
            request/2,                  % +Request, -Reply
            refinements/2,              % +Text, -Reply
            rivals/1,                   % -Reply
            status/1                    % -Reply
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(alternatives).
:- use_module(answer_text).
:- use_module(channel).
:- use_module(examples).
:- use_module(inference).
:- use_module(knowledge).
:- use_module(loader).
:- use_module(oracle).
:- use_module(proof).
:- use_module(proof_tree, [program_goal/2]).
:- use_module(session_commands).
:- use_module(session_file).
:- use_module(session_text).
:- use_module(theory).
:- use_module(theory_runs).

/** <module> What Python's sessions ask of a worker

A worker holds one session. Each new entry of its log is the event ["entry", Saved,
Shown, Change], with its line for the file, its line for a reader or "", and [] or
[Kind, Clause, Reason].
*/

:- dynamic
    session/1,
    program/1,                          % the clauses to start from
    question/1.                         % the last outcome of settle/2

%!  open_session(+Task, +Oracle, +Program, +Options, -Reply) is det.
%
%   Task is task(Background, Examples, Targets, Body). Oracle is a source, `deferred`
%   or `remote`, and Program a source or `none`. Reply is [Remarks, Header, Words].

open_session(task(Background, Examples, Targets, Body), Named, Program, Options, [Remarks, Header, Words]) :-
    confine_background,
    load_source(Background, task, Loaded),
    ( Named = source(_, _) -> program_oracle(Named, task, Oracle) ; Oracle = Named ),
    new_session(task, Targets, Body, [oracle(Oracle), listener(hypolog_session_service:announce)|Options], Session),
    check_oracle(Named, Session),
    take_examples(Examples, Session),
    findall(Clause, background_clause(Session, Clause), Given),
    ( Program == none -> Own = [] ; program_clauses(Program, Session, Own) ),
    append(Given, Own, Clauses),
    assertz(program(Clauses)),
    assertz(session(Session)),
    assertz(question(settled)),
    findall(Remark, remark(Loaded, Body, Remark), Remarks),
    header_text(Session, Header),
    command_words(Words).

remark(Loaded, _, Remark) :-
    member(place(File, Line, _, _)-Text, Loaded),
    format(string(Remark), '~s:~d: ~s', [File, Line, Text]).
remark(_, Body, Remark) :-
    member(signature(Name, Arity, _, _), Body),
    functor(Head, Name, Arity),
    \+ predicate_property(task:Head, defined),
    format(string(Remark), '~q is not defined, so no clause uses it.', [Name/Arity]).

check_oracle(source(File, _), Session) :-
    get_dict(oracle, Session, program(Module)),
    session_target(Session, Head),
    \+ predicate_property(Module:Head, defined),
    !,
    functor(Head, Name, Arity),
    format(string(Cause), 'the oracle does not define the target ~q', [Name/Arity]),
    throw(input_error(place(File, 0, 0, ""), Cause, "An oracle is a correct program for every target.")).
check_oracle(_, _).

take_examples(Source, Session) :-
    findall(Name/Arity, ( session_target(Session, Head), functor(Head, Name, Arity) ), Indicators),
    load_examples(Source, task, Indicators, task_examples),
    get_dict(knowledge, Session, Knowledge),
    forall(example(task_examples, pos, Atom, _), add_example(Session, Atom, true)),
    forall(example(task_examples, neg, Atom, _),
           (   known_fact(Knowledge, Atom, true)
           ->  Source = source(File, _),
               question_text(Atom, Text),
               format(string(Cause), '~s is given as both true and false', [Text]),
               throw(input_error(place(File, 0, 0, ""), Cause, "Remove one of the two."))
           ;   add_example(Session, Atom, false)
           )).

background_clause(Session, Clause) :-
    session_target(Session, Head),
    program_goal(task:Head, task),
    clause(task:Head, Body),
    ( Body == true -> Clause = Head ; Clause = (Head :- Body) ).

:- public announce/1.

announce(Entry) :-
    saved_entry_text(Entry, Saved),
    ( entry_text(Entry, Shown) -> true ; Shown = "" ),
    (   Entry =.. [Kind, Clause, Reason],
        memberchk(Kind, [added, removed])
    ->  atom_string(Kind, Word),
        program_clause_text(Clause, Text),
        reason_text(Reason, Why),
        Change = [Word, Text, Why]
    ;   Change = []
    ),
    notify(["entry", Saved, Shown, Change]).

%!  resume(+Source, -Steps) is det.
%
%   The saved dialogue in Source becomes the log.

resume(Source, Steps) :-
    session(Session),
    program(Given),
    findall(Clause, logged(Session, added(Clause, _)), Own),
    append(Given, Own, Trusted),
    saved_entries(Source, Session, Trusted, Entries),
    replay(Session, Entries),
    set_question(settled),
    length(Entries, Steps).

%!  add_program(-Reply) is det.
%
%   Add the starting clauses, but not those that the log has had.

add_program(0) :-
    session(Session),
    program(Clauses),
    forall(( member(Clause, Clauses), \+ ( logged(Session, added(Old, _)), Old =@= Clause ) ),
           record(Session, added(Clause, given))).

set_question(Question) :-
    sig_atomic(( retractall(question(_)), assertz(question(Question)) )).

%!  settle(-Reply) is det.
%
%   Reply is [Question, Lines]: [] or the remote_question/2 that is open, and what
%   could not be done.

settle([Sent, Lines]) :-
    session(Session),
    set_question(settled),
    settle(Session, Question),
    set_question(Question),
    (   Question = question(Goal, _)
    ->  remote_question(Goal, Sent),
        Lines = []
    ;   Sent = [],
        shortfall_lines(Session, Lines)
    ).

%!  request(+Request, -Reply) is det.
%
%   Request is line(Text), or one of obey/4. Reply is [Effect, Lines].

request(Request, [Word, Lines]) :-
    session(Session),
    question(Question),
    (   Request = line(Text)
    ->  obey_line(Session, Question, Text, Reply)
    ;   obey(Request, Session, Question, Reply)
    ),
    ( Reply = Effect-Lines -> true ; Effect-Lines = Reply-[] ),
    atom_string(Effect, Word).

%!  refinements(+Text, -Reply) is det.
%!  rivals(-Reply) is det.
%
%   The terms of alternatives.pl, as lists of texts and numbers.

refinements(Text, Rows) :-
    session(Session),
    named_clause(Session, Text, Clause),
    clause_refinements(Session, Clause, Refinements),
    findall([Written, Support, Refuting],
            ( member(refinement(Refined, Support, Refutation), Refinements),
              program_clause_text(Refined, Written),
              ( Refutation = by(Fact) -> question_text(Fact, Refuting) ; Refuting = "" )
            ),
            Rows).

rivals(Rows) :-
    session(Session),
    rival_theories(Session, Rivals),
    findall([OldText, NewText, Text, Proved],
            ( member(rival(Old, New, Atom, Truth), Rivals),
              maplist(program_clause_text, [Old, New], [OldText, NewText]),
              question_text(Atom, Text),
              ( Truth == true -> Proved = 1 ; Proved = 0 )
            ),
            Rows).

%!  status(-Reply) is det.
%
%   Reply is [Directives, Clauses, Facts, Faults, Remarks, Counts]. Faults are the first few.

status([Directives, Texts, Facts, Faults, Remarks, Counts]) :-
    session(Session),
    findall(Directive, directive(Session, Directive), Directives),
    theory_clauses(Session, Clauses),
    maplist(program_clause_text, Clauses, Texts),
    get_dict(knowledge, Session, Knowledge),
    findall(x, known_fact(Knowledge, _, _), Known),
    length(Known, Facts),
    findall(Text, ( limit(5, theory_fault(Session, Fault)), fault_text(Fault, Text) ), Faults),
    shortfall_lines(Session, Remarks),
    session_counts(Session, Pairs),
    findall([Word, Count], ( member(Name-Count, Pairs), atom_string(Name, Word) ), Counts).

%   What plain Prolog needs before the clauses.
directive(Session, Text) :-
    get_dict(module, Session, Module),
    session_target(Session, Head),
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity),
        predicate_property(system:Head, iso),
        Goal = redefine_system_predicate(Head)
    ;   \+ clause(Module:Head, _),
        Goal = dynamic(Name/Arity)
    ),
    program_clause_text(Goal, Written),
    string_concat(":- ", Written, Text).
