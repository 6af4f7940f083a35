:- module(hypolog_toplevel,
          [ start/2,                    % +RequestPath, +ReplyPath
            apply_change/1,             % +Change
            changed_predicate/2,        % +Module, -Head
            is_task_file/1              % ?File
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(channel).
:- use_module(line_ends).
:- use_module(toplevel_link).
:- autoload(library_task, [declare_relations/2, own_predicate/2]).
:- autoload(loader, [load_source/3, source_term/4]).

/** <module> What `hypolog repl` does before SWI-Prolog's toplevel takes over

Everything is loaded into `user`: the task, then library(hypolog), then the Prolog
files. A name that the task uses stays the task's.
*/

:- dynamic
    loaded_at/1,                        % Generation
    is_task_file/1.

%!  is_task_file(?File) is nondet.
%
%   File was loaded as a part of the task.

%!  start(+RequestPath, +ReplyPath) is det.
%
%   Python answers with start(Sources, Targets, Relations, Subjects, Files). Halts with
%   status 2 if the task cannot be loaded.

start(RequestPath, ReplyPath) :-
    ( stream_property(user_input, tty(true)) -> true ; on_signal(int, _, hypolog_toplevel:interrupted) ),
    set_prolog_flag(encoding, utf8),
    forall(member(Stream, [user_input, user_output, user_error]), set_stream(Stream, encoding(utf8))),
    open_channel(ReplyPath, RequestPath),
    set_stream(hypolog_requests, record_position(false)),  % or messages would cite it
    ask(["start"], reply(start(Sources, Targets, Relations, Subjects, Files), _)),
    tell_subjects(Subjects),
    op(1150, xfx, user:(<->)),
    catch(load_task(Sources, Targets, Relations), input_error(Place, Cause, Fix), refuse(Place, Cause, Fix)),
    import_library,
    statistics(errors, Before),
    load_files(user:Files, []),
    statistics(errors, After),
    note_generation,
    (   stream_property(user_input, tty(true))
    ->  set_prolog_flag(verbose, normal),
        format(user_error, 'hypolog: `hypolog_help.` lists the library, and Ctrl-D ends.~n~n', [])
    ;   After > Before
    ->  halt(2)
    ;   read_from_pipe
    ).

load_task([], _, _) :-
    !.
load_task(Sources, Targets, Relations) :-
    dynamic([user:pos/1, user:neg/1]),
    findall(File, source_file(File), Before),
    forall(member(Source, Sources), load_part(Source)),
    forall(( source_file(File), \+ memberchk(File, Before) ), assertz(is_task_file(File))),
    forall(member(Target, Targets), answer_by_examples(Target)),
    declare_relations(user, Relations).

load_part(Source) :-
    load_source(Source, user, Remarks),
    forall(member(place(File, Line, _, _)-Text, Remarks),
           print_message(warning, format('~s:~d: ~s', [File, Line, Text]))).

answer_by_examples(Name/Arity) :-
    functor(Head, Name, Arity),
    (   (   predicate_property(user:Head, number_of_clauses(Count)),
            Count > 0
        ;   predicate_property(system:Head, defined)
        )
    ->  true
    ;   assertz(user:(Head :- pos(Head)))
    ).

refuse(place(File, Line, Column, Text), Cause, Fix) :-
    ask(["refuse", File, Line, Column, Text, Cause, Fix], error(Message)),
    format(user_error, '~s~n', [Message]),
    halt(2).

import_library :-
    module_property(hypolog_toplevel, file(Here)),
    absolute_file_name('../hypolog.pl', Library, [relative_to(Here)]),
    use_module(Library, []),
    module_property(hypolog, exports(Exports)),
    findall(Export, ( member(Export, Exports), current_predicate(user:Export) ), Taken),
    forall(member(Export, Taken),
           print_message(warning, format('~q is the task\'s. The library\'s is hypolog:~q.', [Export, Export]))),
    use_module(user:Library, except(Taken)).

note_generation :-
    assertz(loaded_at(0)),
    predicate_property(loaded_at(_), last_modified_generation(Generation)),
    retractall(loaded_at(_)),
    assertz(loaded_at(Generation)).

%!  changed_predicate(+Module, -Head) is nondet.
%
%   Head is dynamic, and has gained or lost clauses since the toplevel started.

changed_predicate(Module, Head) :-
    loaded_at(Start),
    own_predicate(Module, Head),
    predicate_property(Module:Head, dynamic),
    predicate_property(Module:Head, last_modified_generation(Generation)),
    Generation > Start.

%   Nobody is there to press a key, and the next query must not be read as one.
read_from_pipe :-
    set_prolog_flag(debug_on_error, false),
    set_prolog_flag(backtrace, false),
    asserta((user:expand_query(Query, hypolog_toplevel:first_answer(Query), Bindings, Bindings) :-
                 Query \== end_of_file)).

:- public first_answer/1, interrupted/1.

interrupted(_) :-
    format(user_error, 'interrupted~n', []),
    halt(130).

%   The toplevel does not look in here, so it asks no question about spelling either.
first_answer(Query) :-
    expand_goal(user:Query, Expanded),
    catch(user:Expanded, error(Formal, Context), reported(error(Formal, Context))),
    !.

reported(Error) :-
    ( Error = error(Formal, context(system:catch/3, _)) -> Plain = error(Formal, _) ; Plain = Error ),
    print_message(error, Plain),
    throw(hypolog_reported).

:- multifile user:message_hook/3.

user:message_hook(unhandled_exception(hypolog_reported), _, _).
user:message_hook(Message, _, _) :-
    ( Message = unhandled_exception(Error) -> true ; Error = Message ),
    subsumes_term(error(io_error(write, user_output), context(_, _)), Error),
    Error = error(_, context(_, Reason)),
    output_failed(Reason).

%   The toplevel would try to write its next prompt, and complain, for ever.
output_failed(Reason) :-
    (   Reason == 'Broken pipe'
    ->  Cause-Status = 'the pipe was closed before everything was written'-141
    ;   Cause-Status = Reason-2
    ),
    format(user_error, 'standard output: ~w~n', [Cause]),
    halt(Status).

%!  apply_change(+Change) is det.
%
%   Change is change(Removed, Added, Subjects), with the clauses as text.

apply_change(change(Removed, Added, Subjects)) :-
    tell_subjects(Subjects),
    forall(( source_term(source("evidence", Removed), user, Clause, _), Clause \= (:- _) ), remove_clause(Clause)),
    load_part(source("evidence", Added)),
    abolish_all_tables.

remove_clause(Clause) :-
    ( Clause = (Head :- Body) -> true ; Head-Body = Clause-true ),
    copy_term(Head, Pattern),
    (   clause(user:Pattern, _, Reference),
        clause(user:Found, Goal, Reference),
        Found-Goal =@= Head-Body
    ->  erase(Reference)
    ;   true
    ).
