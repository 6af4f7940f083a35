:- module(hypolog_worker,
          [ serve/2                     % +RequestPath, +ReplyPath
          ]).
:- set_prolog_flag(encoding, utf8).
:- use_module(channel).
:- use_module(line_ends).

/** <module> The request loop of a worker process

A request call(File, Goal) loads File from this folder and calls the exported
Goal with one more argument, the reply. A goal reports bad input by throwing

    input_error(place(File, Line, Column, LineText), Cause, Fix)

with strings for the texts; 0 and "" stand for what is unknown. SIGINT ends the
running goal by throwing `hypolog_interrupted`, which no library code may
swallow.
*/

:- dynamic loaded/2.                    % File, Module

%!  serve(+RequestPath, +ReplyPath) is det.
%
%   Answer requests until there are no more.

serve(RequestPath, ReplyPath) :-
    set_prolog_flag(debug_on_error, false),
    nb_setval(hypolog_busy, false),
    on_signal(int, _, interrupt),
    open_channel(RequestPath, ReplyPath),
    repeat,
    catch(receive(Request), Error, Request = unreadable(Error)),
    (   Request == end_of_file
    ->  !
    ;   handle(Request),
        fail
    ).

interrupt(_Signal) :-
    (   nb_getval(hypolog_busy, true)
    ->  nb_setval(hypolog_busy, false),
        throw(hypolog_interrupted)
    ;   true
    ).

handle(stack_limit(Bytes)) :-
    set_prolog_flag(stack_limit, Bytes).
handle(unreadable(Error)) :-
    error_message(Error, Message),
    send(Message).
handle(call(File, Goal)) :-
    catch(run(File, Goal, Message), Error, true),
    nb_setval(hypolog_busy, false),
    (   var(Error)
    ->  true
    ;   error_message(Error, Message)
    ),
    send(Message).

run(File, Goal, Message) :-
    file_module(File, Module),
    nb_setval(hypolog_busy, true),
    (   call(Module:Goal, Reply)
    ->  Message = ["reply", Reply]
    ;   functor(Goal, Name, _),
        format(string(Text), '~w:~w has no answer', [File, Name]),
        Message = ["error", Text]
    ),
    nb_setval(hypolog_busy, false).

file_module(File, Module) :-
    loaded(File, Module),
    !.
file_module(File, Module) :-
    module_property(hypolog_worker, file(Here)),
    absolute_file_name(File, Path, [relative_to(Here), extensions([pl]), access(read)]),
    use_module(Path, []),
    module_property(Module, file(Path)),
    assertz(loaded(File, Module)).

error_message(input_error(place(File, Line, Column, Text), Cause, Fix),
              ["input_error", File, Line, Column, Text, Cause, Fix]) :-
    !.
error_message(error(resource_error(_), _), ["out_of_memory"]) :-
    !.
error_message(Error, ["error", Text]) :-
    format(string(Text), '~W', [Error, [quoted(true), max_depth(12)]]).
