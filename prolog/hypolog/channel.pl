:- module(hypolog_channel,
          [ notify/1,                   % +Event
            ask/2,                      % +Question, -Answer
            term_text/2,                % +Term, -String
            open_channel/2,             % +RequestPath, +ReplyPath
            send/1,                     % +Message
            receive/1                   % -Message
          ]).

/** <module> The worker's line to its Python parent

Python sends terms, each ended by a full stop. Prolog sends one line per
message: a list that holds only lists, numbers and strings, and so is a
Python literal as well.
*/

%!  notify(+Event:list) is det.
%
%   Pass Event, such as `["found", 3]`, to the listener of the running call.

notify(Event) :-
    send(["event"|Event]).

%!  ask(+Question:list, -Answer) is semidet.
%
%   Pass Question to the listener of the running call, and wait for the term
%   that it returns.

ask(Question, Answer) :-
    sig_atomic(exchange(["question"|Question], Message)),
    (   Message = answer(Given)
    ->  Answer = Given
    ;   throw(hypolog_interrupted)
    ).

exchange(Sent, Received) :-
    send(Sent),
    receive(Received).

%!  term_text(+Term, -Text:string) is det.
%
%   Text is Term as a user would write it. '$VAR'(Name) is written as Name.

term_text(Term, Text) :-
    format(string(Text), '~W',
           [Term, [quoted(true), numbervars(true), spacing(next_argument), priority(999)]]).

%!  open_channel(+RequestPath, +ReplyPath) is det.

open_channel(RequestPath, ReplyPath) :-
    open(RequestPath, read, _, [alias(hypolog_requests), encoding(utf8), bom(false)]),
    open(ReplyPath, write, _, [alias(hypolog_replies), encoding(utf8)]).

%!  send(+Message:list) is det.
%
%   An interrupt waits until the line is whole.

send(Message) :-
    sig_atomic(write_line(Message)).

write_line(Message) :-
    write_term(hypolog_replies, Message,
               [quoted(true), character_escapes(true), character_escapes_unicode(true), module(hypolog_channel)]),
    nl(hypolog_replies),
    flush_output(hypolog_replies).

%!  receive(-Message) is det.

receive(Message) :-
    read_term(hypolog_requests, Message, [module(hypolog_channel), double_quotes(string)]).
