:- module(hypolog_toplevel_link,
          [ parent_knows/1,             % ?Subject
            tell_subjects/1,            % +Subjects
            parent_call/2               % +Request, -Reply
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- autoload(channel, [ask/2]).

/** <module> The toplevel's line to the Python process of `hypolog repl`

In plain SWI-Prolog there is none, and parent_knows/1 always fails. The requests
are the methods of Desk in cli/repl_desk.py.
*/

%!  parent_knows(?Subject) is nondet.
%
%   Subject is `learner`, `document` (a .hyp file is loaded), `space` (it has a version
%   space) or hypothesis(Name).

:- dynamic parent_knows/1.

%!  tell_subjects(+Subjects) is det.

tell_subjects(Subjects) :-
    retractall(parent_knows(_)),
    forall(member(Subject, Subjects), assertz(parent_knows(Subject))).

%!  parent_call(+Request, -Reply) is det.
%
%   An atom or a compound among the arguments is sent as its text. Ctrl-C reaches
%   Python too, which ends its work and says so.

parent_call(Request, Reply) :-
    ( parent_knows(learner) -> true ; throw(error(hypolog(needs_repl), hypolog)) ),
    Request =.. [Name|Arguments],
    atom_string(Name, Method),
    maplist(sent, Arguments, Sent),
    flush_output,
    setup_call_cleanup(on_signal(int, Handler, ignore),
                       with_mutex(hypolog_parent, ask([Method|Sent], Answer)),
                       on_signal(int, _, Handler)),
    (   Answer = reply(Value, Remarks)
    ->  forall(member(Remark, Remarks), print_message(warning, format('~s', [Remark]))),
        Reply = Value
    ;   Answer = error(Text),
        throw(error(hypolog(refused(Text)), hypolog))
    ).

sent(Term, Sent) :-
    (   is_list(Term)
    ->  maplist(sent, Term, Sent)
    ;   ( string(Term) ; number(Term) )
    ->  Sent = Term
    ;   format(string(Sent), '~W', [Term, [quoted(true), priority(999), module(system)]])
    ).

:- multifile prolog:error_message//1.

prolog:error_message(hypolog(needs_repl)) -->
    [ 'This needs the Python side of hypolog. Start Prolog with: hypolog repl FILE.hyp' ].
prolog:error_message(hypolog(refused(Text))) -->
    [ '~s'-[Text] ].
