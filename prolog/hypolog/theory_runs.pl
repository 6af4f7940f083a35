:- module(hypolog_theory_runs,
          [ theory_answer/3,            % +Session, +Goal, -Answer
            theory_proof/3,             % +Session, +Goal, -Tree
            theory_fault/2,             % +Session, -Fault
            missed_facts/2              % +Session, -Atoms
          ]).
:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2, sum_list/2]).
:- autoload(library(terms), [same_functor/2]).
:- autoload(library(solution_sequences), [limit/2]).
:- use_module(knowledge).
:- use_module(proof).
:- use_module(proof_tree).
:- use_module(signature).

/** <module> Running a session's theory, which may loop or throw
*/

quick_budget(50 000).
most_answers(1000).

%!  theory_answer(+Session, +Goal, -Answer) is det.
%
%   Answer is `true` or `false` for a ground Goal, and otherwise instances(Atoms,
%   Extent) as in oracle.pl. It may also be `loops`, or throws(Ball).

theory_answer(Session, Goal, Answer) :-
    get_dict(module, Session, Module),
    quick_budget(Quick),
    run(Goal, Module:Goal, Quick, First),
    (   First == loops
    ->  proof_budget(Full),
        run(Goal, shallow_proof(Session, Goal, _), Full, Answer0)
    ;   Answer0 = First
    ),
    Answer = Answer0.

run(Goal, Prover, Budget, Answer) :-
    most_answers(Most),
    (   ground(Goal)
    ->  bounded_proof(\+ \+ Prover, Budget, Outcome),
        Ended = Outcome
    ;   bounded_proof(findall(Goal, limit(Most, Prover), Found), Budget, Outcome),
        (   Outcome == true
        ->  ( length(Found, Most) -> Extent = some ; Extent = all ),
            sort(Found, Instances),
            Ended = instances(Instances, Extent)
        ;   true
        )
    ),
    (   memberchk(Outcome, [cut_off, stalled, error(proof_too_deep(_))]) -> Answer = loops
    ;   Outcome = error(Ball) -> Answer = throws(Ball)
    ;   Answer = Ended
    ).

%   Depth tells a loop from a slow background.
shallow_proof(Session, Goal, Tree) :-
    _{module: Module, targets: Targets} :< Session,
    findall(Name/Arity, member(signature(Name, Arity, _, _), Targets), Relations),
    Goal =.. [_|Arguments],
    maplist(term_weight, Arguments, Weights),
    sum_list([1000|Weights], Depth),
    proof_tree(Module:Goal, Tree, [relations(Relations), max_depth(Depth)]).

%!  theory_proof(+Session, +Goal, -Tree) is semidet.
%
%   Tree is the first proof_tree/3 of Goal, with a node for each call of a target.

theory_proof(Session, Goal, Tree) :-
    proof_budget(Full),
    Interpreted is 20 * Full,
    bounded_proof(shallow_proof(Session, Goal, Tree), Interpreted, Outcome),
    Outcome == true.

%!  theory_fault(+Session, -Fault) is nondet.
%
%   Fault is where the theory disagrees with what is known: wrong(Goal, Answer) for
%   an answer that is false or has variables, loops(Goal), throws(Goal, Ball), or
%   missing(Atom). Those that are missing come last: first those of the target that
%   was last heard of, and of those the smallest.

theory_fault(Session, Fault) :-
    get_dict(knowledge, Session, Knowledge),
    (   known_fact(Knowledge, Goal, false)
    ;   closed_goal(Knowledge, Goal)
    ),
    theory_answer(Session, Goal, Answer),
    excess(Answer, Knowledge, Goal, Fault).
theory_fault(Session, Fault) :-
    unproved(Session, Unproved),
    member(Atom-Answer, Unproved),
    (   Answer == loops -> Fault = loops(Atom)
    ;   Answer = throws(Ball) -> Fault = throws(Atom, Ball)
    ;   Fault = missing(Atom)
    ).

%   A false fact of the wrong type may throw: that does not prove it.
excess(true, _, Goal, wrong(Goal, Goal)).
excess(loops, _, Goal, loops(Goal)).
excess(throws(Ball), Knowledge, Goal, throws(Goal, Ball)) :-
    (   Ball = error(instantiation_error, _)
    ->  true
    ;   \+ \+ known_fact(Knowledge, Goal, true)
    ).
excess(instances(Instances, Extent), Knowledge, Goal, Fault) :-
    (   member(Instance, Instances),
        \+ ( ground(Instance), known_fact(Knowledge, Instance, true) )
    ->  Fault = wrong(Goal, Instance)
    ;   Extent == some,
        Fault = loops(Goal)
    ).

unproved(Session, Unproved) :-
    get_dict(knowledge, Session, Knowledge),
    findall(Atom-Answer, ( known_fact(Knowledge, Atom, true), theory_answer(Session, Atom, Answer), Answer \== true ),
            Pairs),
    simplest_first(Pairs, Sorted),
    (   last(Pairs, Latest-_)
    ->  partition(same_relation(Latest), Sorted, First, Others),
        append(First, Others, Unproved)
    ;   Unproved = []
    ).

same_relation(Atom, Other-_) :-
    same_functor(Atom, Other).

%!  missed_facts(+Session, -Atoms) is det.
%
%   Atoms are true, and the theory does not prove them.

missed_facts(Session, Atoms) :-
    unproved(Session, Unproved),
    findall(Atom, member(Atom-_, Unproved), Atoms).
