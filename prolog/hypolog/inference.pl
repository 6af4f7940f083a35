:- module(hypolog_inference,
          [ settle/2,                   % +Session, -Outcome
            session_search/3,           % +Session, +Options, -Search
            without_clause/3,           % +Session, +Clause, :Goal
            session_generator/2,        % +Session, -Generator
            stuck_goal/3                % +Session, ?Goal, ?Bound
          ]).
:- use_module(library(apply), [exclude/3, maplist/2]).
:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(cases).
:- use_module(covering).
:- use_module(diagnosis).
:- use_module(knowledge).
:- use_module(proof).
:- use_module(proof_tree).
:- use_module(steadfast).
:- use_module(theory).
:- use_module(theory_runs).
:- use_module(trials).

/** <module> Shapiro's incremental algorithm

    while the theory proves a false fact: find a false clause, and remove it
    while it misses a true fact: find an uncovered goal, and add a clause for it

Each step depends on the session's state alone. So the loop can be left at any
question, and started again once the answer is known.

A clause is added for the reason covers(Goal), `given`, `typed` or `restored`. It is
removed as refuted(Fact, Instance), suspected(Fact, Instance, Unknown), loops(Goal),
throws(Goal), `redundant`, `overtaken` or `dropped`. Instance is Head-Premises.
*/

:- meta_predicate without_clause(+, +, 0).

%   This many goals without a clause, and a target is given up.
most_stuck(2).
most_questions(30).

%!  settle(+Session, -Outcome) is det.
%
%   Change the theory until it agrees with all that is known, as far as clauses can
%   be found, and with the tests of an oracle that is no person. Outcome is
%   `settled`, or, if the oracle is `deferred`, question(Goal, Fault) with the
%   theory_fault/2 that raised it.

settle(Session, Outcome) :-
    catch(( settle(Session), Outcome = settled ), hypolog_question(Goal, Fault), Outcome = question(Goal, Fault)).

settle(Session) :-
    ( is_unattended(Session) -> prepare_trials(Session) ; true ),
    repeat,
    \+ step(Session),
    !.

is_unattended(Session) :-
    get_dict(oracle, Session, Oracle),
    \+ memberchk(Oracle, [deferred, person]).

step(Session) :-
    wrongly_removed(Session, Clause),
    !,
    record(Session, added(Clause, restored)).
step(Session) :-
    theory_fault(Session, Fault),
    catch(repair(Fault, Session), hypolog_question(Goal), throw(hypolog_question(Goal, Fault))),
    !.
step(Session) :-
    redundant_clause(Session, Clause),
    !,
    record(Session, removed(Clause, redundant)).
step(Session) :-
    overtaken_clause(Session, Clause),
    !,
    record(Session, removed(Clause, overtaken)).
step(Session) :-
    is_unattended(Session),
    counter_example(Session, is_wanted(Session), Goal, Answer),
    record(Session, found(Goal, Answer)).

repair(wrong(Goal, Answer), Session) :-
    get_dict(knowledge, Session, Knowledge),
    (   false_proof(Session, Answer, Tree)
    ->  false_clause(Tree, ask(Session), node(Head, Reference, Premises), Doubts, [known(known_answer(Knowledge))]),
        placed_clause(Session, Reference, Clause),
        findall(Premise, ( member(Node, Premises), ( Node = node(Premise, _, _) ; Node = builtin(Premise) ) ), Body),
        findall(Doubt, member(node(Doubt, _, _), Doubts), Unknown),
        Tree = node(Fact, _, _),
        ( Unknown == [] -> Reason = refuted(Fact, Head-Body) ; Reason = suspected(Fact, Head-Body, Unknown) ),
        record(Session, removed(Clause, Reason))
    ;   remove_cause(Session, Goal, throws(Goal))
    ).
repair(loops(Goal), Session) :-
    remove_cause(Session, Goal, loops(Goal)).
repair(throws(Goal, _), Session) :-
    remove_cause(Session, Goal, throws(Goal)).
repair(missing(Fact), Session) :-
    % The search is cheaper, and meets fewer coincidences, on a small goal.
    simpler_counter_example(Session, is_wanted(Session), Fact, Goal, Answer),
    record(Session, found(Goal, Answer)).
repair(missing(Fact), Session) :-
    is_wanted(Session, Fact),
    uncovered_goal(Session, [], Fact, Goal),
    session_search(Session, [yielding(true)], Search),
    catch(patient_search(Session, Search, Goal, Outcome), hypolog_surprised, Outcome = surprised),
    (   Outcome == surprised
    ->  true
    ;   Outcome = clause(Clause)
    ->  record(Session, added(Clause, covers(Goal)))
    ;   Outcome = none(Bound),
        session_store(Session, Store),
        assertz(Store:stuck(Goal, Bound))
    ).


                 /*******************************
                 *           QUESTIONS          *
                 *******************************/

logging_oracle(Session, closure(hypolog_inference:logged_answer(Session))).

:- public logged_answer/3.

logged_answer(Session, Goal, Answer) :-
    get_dict(oracle, Session, Oracle),
    (   Oracle == deferred
    ->  throw(hypolog_question(Goal))
    ;   session_answer(Session, Goal, Given),
        ground_answer(Given, Answer),
        ( Oracle == person -> Entry = answered(Goal, Answer) ; Entry = replied(Goal, Answer) ),
        write_entry(Session, Entry)
    ).

ask(Session, Goal, Answer) :-
    get_dict(knowledge, Session, Knowledge),
    logging_oracle(Session, Oracle),
    consult_oracle(Knowledge, Oracle, Goal, Answer).


                 /*******************************
                 *   CONTRADICTION BACKTRACING  *
                 *******************************/

%   Every instance of a proof is a proof, and questions must be ground.
false_proof(Session, Answer, Tree) :-
    (   ground(Answer)
    ->  true
    ;   get_dict(knowledge, Session, Knowledge),
        session_generator(Session, Generator),
        once(( limit(200, least_instance(Generator, Answer)), known_answer(Knowledge, Answer, false) ))
    ),
    theory_proof(Session, Answer, Tree),
    (   ground(Tree)
    ->  true
    ;   session_generator(Session, Maker),
        ground_nodes(Maker, Tree)
    ).

ground_nodes(Generator, Premise) :-
    (   Premise = node(Goal, _, Premises)
    ->  once(least_instance(Generator, Goal)),
        maplist(ground_nodes(Generator), Premises)
    ;   true
    ).

%!  session_generator(+Session, -Generator) is det.
%
%   Generator (cases.pl) makes atoms like those that the session has seen.

session_generator(Session, Generator) :-
    _{store: Store, knowledge: Knowledge} :< Session,
    (   Store:generator(Kept)
    ->  Generator = Kept
    ;   findall(Atom, limit(300, known_fact(Knowledge, Atom, _)), Atoms),
        new_generator(Session, Atoms, Generator)
    ).

%   No fact refutes a clause that loops. The blame goes to the newest clause without
%   which Goal ends well, and to a learned one before a given one.
remove_cause(Session, Goal, Reason) :-
    findall(Clause, ( member(Origin, [given, learned]), held_clause(Session, Clause, Origin) ), Oldest),
    reverse(Oldest, Newest),
    theory_answer(Session, Goal, Before),
    (   member(Clause, Newest),
        Clause = (_ :- _),
        without_clause(Session, Clause, ( theory_answer(Session, Goal, After), is_better(After, Before) ))
    ->  true
    ;   member(Clause, Newest),
        \+ \+ ( Clause = (Goal :- _) ; Clause = Goal )
    ->  true
    ),
    record(Session, removed(Clause, Reason)).

is_better(After, Before) :-
    After \=@= Before,
    After \== loops,
    After \= throws(_).

%!  without_clause(+Session, +Clause, :Goal) is semidet.

without_clause(Session, Clause, Goal) :-
    theory_clauses(Session, Clauses),
    exclude(=@=(Clause), Clauses, Others),
    with_clauses(Session, Others, Goal).

%   The search would not find a given clause again, once its refutation is withdrawn.
wrongly_removed(Session, Clause) :-
    get_dict(knowledge, Session, Knowledge),
    member(Origin, [given, typed]),
    logged(Session, added(Clause, Origin)),
    findall(Entry, ( logged(Session, Entry), arg(1, Entry, Same), Same =@= Clause ), History),
    reverse(History, [removed(_, Reason)|_]),
    (   Reason = refuted(_, Head-Premises)
    ->  \+ ( known_answer(Knowledge, Head, false),
             forall(( member(Premise, Premises), session_target(Session, Premise) ),
                    known_answer(Knowledge, Premise, true)) )
    ;   Reason = suspected(_, _, _),
        banned_clauses(Session, Banned),
        \+ ( member(Other, Banned), Other =@= Clause )
    ).


                 /*******************************
                 *          REFINEMENT          *
                 *******************************/

%!  stuck_goal(+Session, ?Goal, ?Bound) is nondet.
%
%   No clause for Goal was found: see search_cover/3.

stuck_goal(Session, Goal, Bound) :-
    session_store(Session, Store),
    Store:stuck(Goal, Bound).

%   A person is not asked on and on while nothing comes of it.
patient_search(Session, Search, Goal, Outcome) :-
    catch(search_cover(Search, Goal, Outcome), hypolog_question(Question),
          ( has_tired(Session) -> Outcome = none(questions) ; throw(hypolog_question(Question)) )).

has_tired(Session) :-
    findall(Entry, logged(Session, Entry), Log),
    most_questions(Most),
    length(Latest, Most),
    append(_, Latest, Log),
    forall(member(Entry, Latest), Entry = answered(_, _)).

is_wanted(Session, Goal) :-
    \+ stuck_goal(Session, Goal, _),
    functor(Goal, Name, Arity),
    functor(Other, Name, Arity),
    findall(x, stuck_goal(Session, Other, _), Stuck),
    length(Stuck, Count),
    most_stuck(Most),
    Count < Most.

%   If a clause covers the true Fact, then a true goal of its body has no proof.
uncovered_goal(Session, Above, Fact, Goal) :-
    get_dict(module, Session, Module),
    (   member(Wish, [known, ask]),
        clause_step_safely(Module:Fact, true_premise(Session, Wish, [Fact|Above]), Premises),
        member(true(Premise), Premises),
        theory_answer(Session, Premise, false),
        is_wanted(Session, Premise)
    ->  uncovered_goal(Session, [Fact|Above], Premise, Goal)
    ;   Goal = Fact
    ).

clause_step_safely(Goal, Prover, Premises) :-
    catch(clause_step(Goal, Prover, _, Premises), error(_, _), fail).

:- public true_premise/6.

true_premise(Session, Wish, Above, _Caller, Module:Goal, Premise) :-
    (   session_target(Session, Goal)
    ->  Premise = true(Goal),
        true_instance(Wish, Session, Goal),
        \+ memberchk(Goal, Above)
    ;   Premise = builtin(Goal),
        proof_budget(Budget),
        bounded_proof(findall(Goal, limit(1000, Module:Goal), Answers), Budget, true),
        member(Goal, Answers)
    ).

true_instance(known, Session, Goal) :-
    get_dict(knowledge, Session, Knowledge),
    known_fact(Knowledge, Goal, true).
true_instance(ask, Session, Goal) :-
    ask(Session, Goal, Answer),
    (   Answer = instances(Instances, _)
    ->  member(Goal, Instances)
    ;   Answer == true
    ).

%!  session_search(+Session, +Options, -Search) is det.
%
%   Search is the new_search/6 for the present state of Session.

session_search(Session, Options, Search) :-
    _{module: Module, targets: Targets, knowledge: Knowledge, helpers: Helpers, options: Own} :< Session,
    logging_oracle(Session, Oracle),
    theory_clauses(Session, Clauses),
    banned_clauses(Session, Banned),
    sample_atoms(Session, Sample),
    ( get_dict(count_visits, Session, true) -> get_dict(counts, Session, Visits) ; Visits = none ),
    append(Options, [helpers(Helpers), program(Clauses), except(Banned), sample(Sample), visits(Visits)|Own], All),
    new_search(Module, Targets, Oracle, Knowledge, All, Search).

%   A learned clause that later ones have overtaken, on the facts so far.
redundant_clause(Session, Clause) :-
    missed_facts(Session, Missed),
    held_clause(Session, Clause, learned),
    without_clause(Session, Clause, proves_the_rest(Session, Missed)).

%   A rule whose own goal no longer needs it is seldom the best for those that do.
%   It may come back, and then it stays.
overtaken_clause(Session, Clause) :-
    held_clause(Session, Clause, learned),
    Clause = (_ :- _),
    \+ ( logged(Session, removed(Old, overtaken)), Old =@= Clause ),
    findall(Goal, ( logged(Session, added(Same, covers(Goal))), Same =@= Clause ), Goals),
    last(Goals, Goal),
    without_clause(Session, Clause, theory_answer(Session, Goal, true)).

proves_the_rest(Session, Missed) :-
    get_dict(knowledge, Session, Knowledge),
    forall(( known_fact(Knowledge, Atom, true), \+ memberchk(Atom, Missed) ), theory_answer(Session, Atom, true)).
