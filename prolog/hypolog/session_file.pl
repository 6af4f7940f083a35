:- module(hypolog_session_file,
          [ header_text/2,              % +Session, -Text
            saved_entry_text/2,         % +Entry, -Text
            saved_entries/4,            % +Source, +Session, +Trusted, -Entries
            program_clauses/3           % +Source, +Session, -Clauses
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2, subset/2]).
:- autoload(effects, [called/2, is_pure/1]).
:- use_module(clause_text).
:- use_module(loader).
:- use_module(proof_tree, [program_goal/2]).
:- use_module(theory).

/** <module> The files that a session reads: a saved dialogue, and a starting program

A saved dialogue is the term hypolog_session(Version, Targets) and then the entries of
the log (theory.pl), one on each line. It is data: a clause in it may call only what
the session could have called anyway.
*/

format_version(1).

%!  header_text(+Session, -Text) is det.

header_text(Session, Text) :-
    format_version(Version),
    target_indicators(Session, Targets),
    saved_entry_text(hypolog_session(Version, Targets), Line),
    string_concat("% A hypolog session. Give this file to --save again to go on.\n", Line, Text).

target_indicators(Session, Indicators) :-
    findall(Name/Arity, ( session_target(Session, Atom), functor(Atom, Name, Arity) ), Indicators).

%!  saved_entry_text(+Entry, -Text) is det.
%
%   Text is one line, with its end.

saved_entry_text(Entry, Text) :-
    clause_text(Entry, [], Written),
    string_concat(Written, ".\n", Text).

%!  saved_entries(+Source, +Session, +Trusted, -Entries) is det.
%
%   Entries are those saved in Source. The clauses Trusted may call anything.

saved_entries(Source, Session, Trusted, Entries) :-
    get_dict(module, Session, Module),
    Source = source(Name, _),
    (   catch(once(source_term(Source, Module, Header, Place)), input_error(_, _, _), fail),
        subsumes_term(hypolog_session(_, _), Header)
    ->  check_header(Header, Session, Place)
    ;   throw(input_error(place(Name, 0, 0, ""), "this is not a saved session, so it is left as it is",
                          "Give --save the name of a new file."))
    ),
    findall(Term-Locate, source_term(Source, Module, Term, Locate), [_|Placed]),
    findall(Entry, ( member(Entry-Locate, Placed), check_entry(Entry, Session, Trusted, Locate) ), Entries).

check_header(hypolog_session(Version, Targets), Session, Locate) :-
    target_indicators(Session, Own),
    (   \+ ( integer(Version), format_version(Version) )
    ->  refuse(Locate, "this session was saved by a later release of hypolog", "Upgrade hypolog to open it.")
    ;   is_list(Targets),
        subset(Targets, Own)
    ->  true
    ;   refuse(Locate, "this session is about other targets than the task", "Give its own task, or a new file.")
    ).

check_entry(Entry, Session, Trusted, Locate) :-
    (   \+ ( nonvar(Entry), is_entry(Entry, Session) )
    ->  refuse(Locate, "this is not a step of a session on these targets", "Mend the line, or delete it.")
    ;   Entry = added((Head :- Body), _),
        \+ ( member(Clause, Trusted), Clause =@= (Head :- Body) ),
        \+ is_harmless(Body, Session)
    ->  refuse(Locate, "this clause calls something that is undefined or has an effect",
               "If the clause is yours, give it with --program as well.")
    ;   true
    ).

refuse(Locate, Cause, Fix) :-
    call(Locate, Place),
    throw(input_error(Place, Cause, Fix)).

is_entry(undo, _).
is_entry(told(Atom, Truth), Session) :-
    ( Truth == true ; Truth == false ),
    ground(Atom),
    is_answer(Session, Atom, Truth).
is_entry(answered(Goal, Answer), Session) :-
    is_answer(Session, Goal, Answer).
is_entry(replied(Goal, Answer), Session) :-
    is_answer(Session, Goal, Answer).
is_entry(found(Goal, Answer), Session) :-
    is_answer(Session, Goal, Answer).
is_entry(forgot(Goal), Session) :-
    is_answer(Session, Goal, unknown).
is_entry(added(Clause, Reason), Session) :-
    is_clause(Session, Clause),
    is_one_of(Reason, [covers(_), given, typed, restored]).
is_entry(removed(Clause, Reason), Session) :-
    is_clause(Session, Clause),
    is_one_of(Reason, [refuted(_, _-_), suspected(_, _-_, _), loops(_), throws(_), redundant, overtaken, dropped]).

is_one_of(Term, Forms) :-
    member(Form, Forms),
    subsumes_term(Form, Term).

is_answer(Session, Goal, Answer) :-
    nonvar(Goal),
    session_target(Session, Goal),
    ground(Answer),
    (   Answer = instances(Atoms, Extent)
    ->  \+ ground(Goal),
        memberchk(Extent, [all, some]),
        is_list(Atoms),
        maplist(subsumes_term(Goal), Atoms)
    ;   Answer == unknown
    ->  true
    ;   ground(Goal),
        memberchk(Answer, [true, false])
    ).

is_clause(Session, Clause) :-
    nonvar(Clause),
    ( Clause = (Head :- _) -> nonvar(Head) ; Head = Clause ),
    session_target(Session, Head).

is_harmless(Goal, Session) :-
    callable(Goal),
    Goal \= _:_,
    get_dict(module, Session, Module),
    (   ( Goal = (First, Rest) ; Goal = (First ; Rest) ; Goal = (First -> Rest) )
    ->  is_harmless(First, Session),
        is_harmless(Rest, Session)
    ;   Goal = (\+ Inner)
    ->  is_harmless(Inner, Session)
    ;   forall(called(Module:Goal, Called), ( Called = Module:Part, is_permitted(Part, Module, Session) ))
    ).

is_permitted(Goal, Module, Session) :-
    (   program_goal(Module:Goal, Definer)
    ->  ( Definer == Module -> true ; \+ serves_hypolog(Definer) )
    ;   is_helper(Goal, Session)
    ->  true
    ;   is_pure(Module:Goal)
    ).

%   Every module sees what `user` has: hooks, and the worker's entry point.
serves_hypolog(user).
serves_hypolog(Module) :-
    sub_atom(Module, 0, _, _, hypolog_).

is_helper(Goal, Session) :-
    get_dict(body, Session, Declarations),
    functor(Goal, Name, Arity),
    memberchk(signature(Name, Arity, _, _), Declarations).

%!  program_clauses(+Source, +Session, -Clauses) is det.
%
%   Clauses are those of Source, which must all be for targets. Grammar rules are
%   translated, and the declarations that a session prints are passed over.

program_clauses(Source, Session, Clauses) :-
    get_dict(module, Session, Module),
    findall(Clause, ( source_term(Source, Module, Term, Locate), program_clause(Term, Session, Locate, Clause) ), Clauses).

program_clause(Term, Session, Locate, Clause) :-
    \+ is_one_of(Term, [(:- dynamic(_)), (:- discontiguous(_)), (:- redefine_system_predicate(_)), (:- encoding(_))]),
    get_dict(module, Session, Module),
    (   catch(( ( subsumes_term((_ --> _), Term) -> dcg_translate_rule(Term, Clause) ; Clause = Term ),
                is_clause(Session, Clause),
                assertz(Module:Clause, Reference),
                erase(Reference)
              ), error(_, _), fail)
    ->  true
    ;   refuse(Locate, "this is not a clause for a target", "Move it to the background of the task, or add a target.")
    ).
