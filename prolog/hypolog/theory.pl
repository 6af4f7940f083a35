:- module(hypolog_theory,
          [ new_session/5,              % +Background, +Targets, +Body, +Options, -Session
            add_example/3,              % +Session, +Atom, +Truth
            record/2,                   % +Session, +Entry
            write_entry/2,              % +Session, +Entry
            logged/2,                   % +Session, ?Entry
            replay/2,                   % +Session, +Entries
            last_step/2,                % +Session, -Entry
            undo_step/1,                % +Session
            theory_clauses/2,           % +Session, -Clauses
            held_clause/3,              % +Session, ?Clause, ?Origin
            placed_clause/3,            % +Session, +Reference, -Clause
            banned_clauses/2,           % +Session, -Clauses
            with_clauses/3,             % +Session, +Clauses, :Goal
            session_target/2,           % +Session, ?Atom
            session_store/2             % +Session, -Module
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(knowledge).
:- use_module(memo).
:- use_module(signature).

/** <module> The state of a session: what has been said, and the theory

The state is a function of the task's examples and of a log. Replaying a log takes
no search, so it gives the same theory in any release. The entries are

  - told(Atom, Truth): the person states a fact
  - answered(Goal, Answer): the person answers a question (oracle.pl)
  - replied(Goal, Answer): a program does
  - found(Goal, Answer): a test on which the theory and a program differ
  - forgot(Goal)
  - added(Clause, Reason) and removed(Clause, Reason): see inference.pl
  - undo: takes back the person's last step, and all that followed it

A session is a dict. Its `store` is a module with the log and what follows from
it, and its `module` runs the theory on top of the background.
*/

:- meta_predicate with_clauses(+, +, 0).

%!  new_session(+Background, +Targets, +Body, +Options, -Session) is det.
%
%   Targets and Body are the declarations of signature.pl, and Background is a
%   module. The options are those of new_search/6, and
%
%     - oracle(deferred): one of oracle.pl, or `deferred` to leave questions open
%     - listener(Goal): call(Goal, Entry) hears each new entry before it takes effect
%     - count_visits(false)
%     - tests(2000): about how many cases to try on an oracle that is no person

new_session(Background, Targets, Body, Options, Session) :-
    gensym(hypolog_session_store_, Store),
    dynamic([Store:entry/1, Store:example/2, Store:held/2, Store:placed/2, Store:banned/2, Store:stuck/2,
             Store:case/2, Store:sample/1, Store:generator/1, Store:wavering/2]),
    gensym(hypolog_theory_module_, Module),
    set_module(Module:base(Background)),
    forall(member(signature(Name, Arity, _, _), Targets), open_relation(Module, Name/Arity)),
    helper_relations(Background, Body, Helpers),
    new_knowledge(Knowledge),
    new_memo(Counts),
    dict_create(Given, session, Options),
    put_dict(Given, session{oracle: deferred, listener: none, count_visits: false, tests: 2000}, Settings),
    put_dict(session{store: Store, module: Module, background: Background, targets: Targets, body: Body,
                     helpers: Helpers, knowledge: Knowledge, options: Options, counts: Counts},
             Settings, Session).

open_relation(Module, Name/Arity) :-
    functor(Head, Name, Arity),
    (   current_predicate(system:Name/Arity)
    ->  redefine_system_predicate(Module:Head)
    ;   true
    ),
    dynamic(Module:Name/Arity).

%!  session_store(+Session, -Module) is det.

session_store(Session, Store) :-
    get_dict(store, Session, Store).

%!  session_target(+Session, ?Atom) is nondet.
%
%   Atom is of a relation that is to be learned.

session_target(Session, Atom) :-
    get_dict(targets, Session, Targets),
    (   var(Atom)
    ->  member(signature(Name, Arity, _, _), Targets),
        functor(Atom, Name, Arity)
    ;   callable(Atom),
        \+ ( compound(Atom), compound_name_arity(Atom, _, 0) ),
        functor(Atom, Name, Arity),
        memberchk(signature(Name, Arity, _, _), Targets)
    ).

%!  add_example(+Session, +Atom, +Truth) is det.
%
%   A fact that comes before the log, and is no part of it.

add_example(Session, Atom, Truth) :-
    _{store: Store, knowledge: Knowledge} :< Session,
    assertz(Store:example(Atom, Truth)),
    learn_answer(Knowledge, Atom, Truth).

%!  record(+Session, +Entry) is det.
%!  write_entry(+Session, +Entry) is det.
%
%   Add Entry to the log, with and without its effect. An interrupt waits.

record(Session, Entry) :-
    sig_atomic(( write_entry(Session, Entry), take_effect(Entry, Session), install(Session, Entry) )).

write_entry(Session, Entry) :-
    session_store(Session, Store),
    sig_atomic(( announce(Session, Entry), assertz(Store:entry(Entry)) )).

announce(Session, Entry) :-
    get_dict(listener, Session, Listener),
    ( Listener == none -> true ; call(Listener, Entry) ).

%!  logged(+Session, ?Entry) is nondet.

logged(Session, Entry) :-
    session_store(Session, Store),
    Store:entry(Entry).

take_effect(told(Atom, Truth), Session) :-
    _{knowledge: Knowledge, store: Store} :< Session,
    (   known_answer(Knowledge, Atom, Old),
        Old \== Truth
    ->  reconsider(Store)
    ;   forall(member(Bound, [size, language, questions]), retractall(Store:stuck(_, Bound)))
    ),
    learn_answer(Knowledge, Atom, Truth).
take_effect(forgot(Goal), Session) :-
    _{knowledge: Knowledge, store: Store} :< Session,
    reconsider(Store),
    forget_answers(Knowledge, Goal).
take_effect(answered(Goal, Answer), Session) :-
    take_effect(found(Goal, Answer), Session).
take_effect(replied(Goal, Answer), Session) :-
    take_effect(found(Goal, Answer), Session).
take_effect(found(Goal, Answer), Session) :-
    get_dict(knowledge, Session, Knowledge),
    learn_answer(Knowledge, Goal, Answer).
take_effect(added(Clause, Reason), Session) :-
    session_store(Session, Store),
    ( Reason = covers(_) -> Origin = learned ; Origin = given ),
    assertz(Store:held(Clause, Origin)).
take_effect(removed(Clause, Reason), Session) :-
    session_store(Session, Store),
    ignore(( clause(Store:held(Held, _), true, Reference), Held =@= Clause, erase(Reference) )),
    % A refuted clause needs no mark: the facts that refute it keep it out.
    (   memberchk(Reason, [refuted(_, _), redundant, overtaken])
    ->  true
    ;   assertz(Store:banned(Clause, Reason))
    ).

%   What was given up may have been given up on a wrong answer.
reconsider(Store) :-
    retractall(Store:stuck(_, _)),
    forall(( clause(Store:banned(_, Reason), true, Reference), Reason \== dropped ), erase(Reference)).

install(Session, Entry) :-
    (   ( Entry = added(_, _) ; Entry = removed(_, _) )
    ->  theory_clauses(Session, Clauses),
        install_clauses(Session, Clauses)
    ;   true
    ).

install_clauses(Session, Clauses) :-
    _{store: Store, module: Module} :< Session,
    forall(retract(Store:placed(Reference, _)), erase(Reference)),
    forall(member(Clause, Clauses),
           ( assertz(Module:Clause, Reference), assertz(Store:placed(Reference, Clause)) )).

%!  with_clauses(+Session, +Clauses, :Goal) is semidet.
%
%   Call Goal once, with Clauses running in place of the theory.

with_clauses(Session, Clauses, Goal) :-
    theory_clauses(Session, Own),
    setup_call_cleanup(install_clauses(Session, Clauses), once(Goal), install_clauses(Session, Own)).

%!  theory_clauses(+Session, -Clauses) is det.
%
%   Clauses are in the order in which they run: target by target, and base cases
%   first. Given clauses keep their order, and their cuts hide no learned clause.

theory_clauses(Session, Clauses) :-
    findall(Clause, ( session_target(Session, Head), target_clause(Session, Head, Clause) ), Clauses).

target_clause(Session, Head, Clause) :-
    findall(Own-Origin, ( held_clause(Session, Own, Origin), \+ \+ ( Own = Head ; Own = (Head :- _) ) ), Held),
    ( member((_ :- Body)-given, Held), sub_term(Cut, Body), Cut == ! -> Given = 3 ; Given = 1 ),
    findall(Rank-Own, ( member(Own-Origin, Held), rank(Origin, Own, Session, Given, Rank) ), Ranked),
    keysort(Ranked, Sorted),
    member(_-Clause, Sorted).

rank(given, _, _, Rank, Rank).
rank(learned, Clause, Session, _, Rank) :-
    (   Clause = (_ :- Body),
        sub_term(Goal, Body),
        nonvar(Goal),
        session_target(Session, Goal)
    ->  Rank = 2
    ;   Rank = 0
    ).

%!  held_clause(+Session, ?Clause, ?Origin) is nondet.
%
%   The clauses of the theory, oldest first. Origin is `given` or `learned`.

held_clause(Session, Clause, Origin) :-
    session_store(Session, Store),
    Store:held(Clause, Origin).

%!  placed_clause(+Session, +Reference, -Clause) is semidet.

placed_clause(Session, Reference, Clause) :-
    session_store(Session, Store),
    once(Store:placed(Reference, Clause)).

%!  banned_clauses(+Session, -Clauses) is det.
%
%   Clauses were removed, although no fact refutes them.

banned_clauses(Session, Clauses) :-
    session_store(Session, Store),
    findall(Clause, Store:banned(Clause, _), Clauses).

%!  replay(+Session, +Entries) is det.
%
%   Entries become the log. No listener hears of them.

replay(Session, Entries) :-
    foldl(unless_undone, Entries, [], Reversed),
    reverse(Reversed, Log),
    sig_atomic(rebuild(Session, Log)).

unless_undone(Entry, Log0, Log) :-
    (   Entry \== undo
    ->  Log = [Entry|Log0]
    ;   append(_, [Step|Earlier], Log0),
        is_step(Step)
    ->  Log = Earlier
    ;   Log = Log0
    ).

rebuild(Session, Log) :-
    _{store: Store, knowledge: Knowledge} :< Session,
    forall(member(Head, [entry(_), held(_, _), banned(_, _), stuck(_, _)]), retractall(Store:Head)),
    clear_knowledge(Knowledge),
    forall(Store:example(Atom, Truth), learn_answer(Knowledge, Atom, Truth)),
    forall(member(Entry, Log), ( assertz(Store:entry(Entry)), take_effect(Entry, Session) )),
    install(Session, added(_, _)).

is_step(told(_, _)).
is_step(answered(_, _)).
is_step(forgot(_)).
is_step(added(_, typed)).
is_step(removed(_, dropped)).

%!  last_step(+Session, -Entry) is semidet.
%!  undo_step(+Session) is det.
%
%   The person's last step, and taking it back.

last_step(Session, Step) :-
    findall(Entry, ( logged(Session, Entry), is_step(Entry) ), Steps),
    reverse(Steps, [Step|_]).

undo_step(Session) :-
    findall(Entry, logged(Session, Entry), Log),
    append(Log, [undo], Entries),
    sig_atomic(( announce(Session, undo), replay(Session, Entries) )).
