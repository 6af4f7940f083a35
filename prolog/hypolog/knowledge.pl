:- module(hypolog_knowledge,
          [ new_knowledge/1,            % -Knowledge
            clear_knowledge/1,          % +Knowledge
            consult_oracle/4,           % +Knowledge, +Oracle, +Goal, -Answer
            question_count/2,           % +Knowledge, -Count
            known_answer/3,             % +Knowledge, +Goal, -Answer
            known_fact/3,               % +Knowledge, ?Atom, ?Truth
            closed_goal/2,              % +Knowledge, ?Goal
            ground_answer/2,            % +Answer0, -Answer
            learn_answer/3,             % +Knowledge, +Goal, +Answer
            forget_answers/2            % +Knowledge, +Goal
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(gensym), [gensym/2]).
:- use_module(library(lists), [member/2]).
:- use_module(oracle).

/** <module> What an oracle has said, so that nothing is asked twice

Knowledge is a module of its own, with

  - fact(Hash, Atom, Truth) for ground atoms, where Truth is `true` or `false`
  - closed(Goal): each instance of Goal that is not a true fact is false
  - exhausted(Goal): the oracle has been asked about Goal, and knows no more

Answers are those of oracle.pl.
*/

%!  new_knowledge(-Knowledge) is det.
%!  clear_knowledge(+Knowledge) is det.

new_knowledge(knowledge(Store)) :-
    gensym(hypolog_knowledge_, Store),
    dynamic([Store:fact/3, Store:closed/1, Store:exhausted/1, Store:asked/0]).

clear_knowledge(knowledge(Store)) :-
    forall(member(Head, [fact(_, _, _), closed(_), exhausted(_), asked]), retractall(Store:Head)).

%!  consult_oracle(+Knowledge, +Oracle, +Goal, -Answer) is det.
%
%   As ask_oracle/3, but Oracle is asked only if Knowledge has no answer. Instances
%   are ground.

consult_oracle(Knowledge, Oracle, Goal, Answer) :-
    (   known_answer(Knowledge, Goal, Known)
    ->  Answer = Known
    ;   ask_oracle(Oracle, Goal, Given),
        Knowledge = knowledge(Store),
        assertz(Store:asked),
        learn_answer(Knowledge, Goal, Given),
        known_answer(Knowledge, Goal, Learned),
        Answer = Learned
    ).

%!  question_count(+Knowledge, -Count) is det.
%
%   How often consult_oracle/4 has had to ask.

question_count(knowledge(Store), Count) :-
    ( predicate_property(Store:asked, number_of_clauses(Clauses)) -> Count = Clauses ; Count = 0 ).

%!  known_answer(+Knowledge, +Goal, -Answer) is semidet.
%
%   Answer follows from earlier ones. It is `unknown` if the oracle has said so.

known_answer(knowledge(Store), Goal, Answer) :-
    term_hash(Goal, Hash),
    (   nonvar(Hash),
        Store:fact(Hash, Goal, Truth)
    ->  Answer = Truth
    ;   nonvar(Hash)
    ->  (   Store:closed(Goal)
        ->  Answer = false
        ;   is_exhausted(Store, Goal),
            Answer = unknown
        )
    ;   copy_term(Goal, Copy),
        Store:closed(Copy),
        Copy =@= Goal
    ->  true_instances(Store, Goal, Instances),
        Answer = instances(Instances, all)
    ;   is_exhausted(Store, Goal),
        true_instances(Store, Goal, Instances),
        ( Instances == [] -> Answer = unknown ; Answer = instances(Instances, some) )
    ).

is_exhausted(Store, Goal) :-
    \+ \+ ( numbervars(Goal, 0, _), Store:exhausted(Goal) ).

true_instances(Store, Goal, Instances) :-
    findall(Goal, Store:fact(_, Goal, true), Instances).

%!  known_fact(+Knowledge, ?Atom, ?Truth) is nondet.
%
%   Atom was said to be `true` or `false`. Facts come in the order of saying.

known_fact(knowledge(Store), Atom, Truth) :-
    term_hash(Atom, Hash),
    Store:fact(Hash, Atom, Truth).

%!  closed_goal(+Knowledge, ?Goal) is nondet.
%
%   All the true instances of Goal are known.

closed_goal(knowledge(Store), Goal) :-
    Store:closed(Goal).

%!  ground_answer(+Answer0, -Answer) is det.
%
%   Answer is Answer0 without the instances that have variables.

ground_answer(Answer0, Answer) :-
    (   Answer0 = instances(Instances, _),
        \+ ground(Instances)
    ->  include(ground, Instances, Ground),
        Answer = instances(Ground, some)
    ;   Answer = Answer0
    ).

%!  learn_answer(+Knowledge, +Goal, +Answer) is det.
%
%   A later answer about an atom replaces an earlier one.

learn_answer(knowledge(Store), Goal, Given) :-
    ground_answer(Given, Answer),
    (   memberchk(Answer, [true, false])
    ->  set_fact(Store, Goal, Answer)
    ;   forall(( Answer = instances(Instances, _), member(Instance, Instances) ), set_fact(Store, Instance, true)),
        (   Answer = instances(_, all)
        ->  assertz(Store:closed(Goal))
        ;   \+ \+ ( numbervars(Goal, 0, _), assertz(Store:exhausted(Goal)) )
        )
    ).

set_fact(Store, Atom, Truth) :-
    term_hash(Atom, Hash),
    (   Store:fact(Hash, Atom, Truth)
    ->  true
    ;   ( Store:fact(Hash, Atom, _) -> forget_answers(knowledge(Store), Atom) ; true ),
        assertz(Store:fact(Hash, Atom, Truth))
    ).

%!  forget_answers(+Knowledge, +Goal) is det.
%
%   No instance of Goal is known any more. A list of instances that had one of
%   them, or that left one out, is no longer taken to be whole.

forget_answers(knowledge(Store), Goal) :-
    retractall(Store:fact(_, Goal, _)),
    retractall(Store:closed(Goal)),
    retractall(Store:exhausted(Goal)).
