:- module(hypolog_verification,
          [ body_clause/4,              % +Module, +Name/Arity, +Body, -Clause
            fits_all/5,                 % +Module, +Examples, +Atoms, +Clauses, -Counts
            ends_on_all/6,              % +Module, +Examples, +Atom, +Clauses, -Counts, -Mistakes
            verify_program/5            % +Setting, +Clauses, +MostWrong, -Order, -Verdict
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(clause_forms, [conjunction/2]).
:- use_module(derived).
:- use_module(examples).
:- use_module(proof).

/** <module> Checking a program by ordinary proof

Nothing here shares code with the search's coverage, so that a fault in one
cannot hide in the other.
*/

%!  body_clause(+Module, +Name/Arity, +Body, -Clause) is det.
%
%   Clause is the Prolog clause for the target Name/Arity with the literals Body.

body_clause(Module, Name/Arity, Body, (Head :- Goal)) :-
    length(Variables, Arity),
    Head =.. [Name|Variables],
    append(Variables, _, All),
    partition(is_head_constant, Body, Constants, Literals),
    maplist(literal_goal(Module, All), Constants, Equations),
    maplist(call, Equations),
    maplist(literal_goal(Module, All), Literals, Goals),
    tests_delayed(Goals, Ordered),
    conjunction(Ordered, Goal).

is_head_constant(lit(derived(Name, _, _), _)) :-
    meaning(Name, equal(_)).

%!  verify_program(+Setting, +Clauses, +MostWrong, -Order, -Verdict) is det.
%
%   Setting is setting(Module, Examples, Atom, Guard): the background, the
%   examples of the target Atom, and whether proofs need a `guard` or `none`.
%   Order lists the positions of Clauses, from 0, in the order that was checked.
%   Verdict is
%
%       verdict(Missed, Wrong, Unfinished, Counts, Failing)
%
%   the numbers of the positives that are not proved, of the negatives that are
%   (up to MostWrong), and of the negatives whose proof does not end; then, for
%   each clause, how many positives it proves; and the positions of the clauses
%   that throw or loop on a positive or loop on a negative.

verify_program(setting(Module, Examples, Atom, none), Clauses, MostWrong, Order, verdict(Missed, Wrong, [], Counts, [])) :-
    !,
    maplist(clause_proofs(Module, Examples, Atom, MostWrong), Clauses, Proved, Refuting),
    maplist(length, Proved, Counts),
    findall(Rank-Position, ( nth0(Position, Counts, Count), Rank is -Count ), Ranked),
    msort(Ranked, Sorted),
    pairs_values(Sorted, Order),
    example_count(Examples, pos, Atom, Total),
    Last is Total - 1,
    findall(Number, between(0, Last, Number), All),
    ord_union(Proved, Covered),
    ord_subtract(All, Covered, Missed),
    ord_union(Refuting, AllWrong),
    once(findnsols(MostWrong, Number, member(Number, AllWrong), Wrong)).
verify_program(Setting, Clauses, MostWrong, Order, verdict(Missed, Wrong, Unfinished, Counts, Failing)) :-
    maplist(clause_record(Setting), Clauses, Records),
    findall(Count, member(record(Count, _), Records), Counts),
    % A clause that throws must not stand before the one that proves the example.
    findall(Throws-Rank-Position, ( nth0(Position, Records, record(Count, Throws)), Rank is -Count ), Ranked),
    msort(Ranked, Sorted),
    findall(Position, member(_-Position, Sorted), Order),
    findall(Clause, ( member(Position, Order), nth0(Position, Clauses, Clause) ), Program),
    Setting = setting(Module, _, _, _),
    with_program(Module, Program, mistakes(Setting, MostWrong, Missed, Wrong, Loops)),
    findall(Index, member(Index-_, Loops), Unfinished),
    findall(Position, failing(Setting, Clauses, Records, Loops, Position), Failing).

:- dynamic proved/4.                    % Digest, MostWrong, Positives, Negatives

%   A clause that needs no guard proves the same beside any others, so it is run once.
clause_proofs(Module, Examples, Atom, MostWrong, Clause, Positives, Negatives) :-
    variant_sha1(Module:Examples-Clause, Digest),
    (   proved(Digest, Most, Positives, Negatives),
        ( Most >= MostWrong ; \+ length(Negatives, Most) )
    ->  true
    ;   copy_term(Atom-Clause, Example-(Head :- Body)),
        setup_call_cleanup(assertz(Module:('$proves'(Head) :- Body, !), Reference),
                           ( findall(Number, ( example(Examples, pos, Example, Number), Module:'$proves'(Example) ), Positives),
                             once(findnsols(MostWrong, Number,
                                            ( example(Examples, neg, Example, Number), Module:'$proves'(Example) ), Negatives))
                           ),
                           erase(Reference)),
        asserta(proved(Digest, MostWrong, Positives, Negatives))
    ).

%!  fits_all(+Module, +Examples, +Atoms, +Clauses, -Counts) is semidet.
%
%   The program Clauses proves each positive example of the targets Atoms, and
%   fails on each negative. Counts tells how many positives each clause proves,
%   given the others.

fits_all(Module, Examples, Atoms, Clauses, Counts) :-
    with_program(Module, Clauses,
                 ( \+ ( member(Atom, Atoms), member(Label-Due, [neg-false, pos-true]),
                        outcomes(call(Examples:Label, Atom), Module:Atom, Outcome, Goal),
                        call(Goal),
                        Outcome \== Due ),
                   maplist(clause_record(setting(Module, Examples, _, guard)), Clauses, Records)
                 )),
    findall(Count, member(record(Count, _), Records), Counts).

%!  ends_on_all(+Module, +Examples, +Atom, +Clauses, -Counts, -Mistakes) is semidet.
%
%   The proof of each example of Atom ends within a fiftieth of the budget. Mistakes
%   is Missed-Wrong, and Counts is as for fits_all/5.

ends_on_all(Module, Examples, Atom, Clauses, Counts, Missed-Wrong) :-
    proof_budget(Budget),
    Inferences is Budget // 50,
    with_program(Module, Clauses,
                 ( catch(maplist(unexpected(Module, Examples, Atom, Inferences), [pos-false, neg-true], [Missed, Wrong]),
                         hypolog_endless, fail),
                   maplist(clause_record(setting(Module, Examples, _, guard)), Clauses, Records)
                 )),
    findall(Count, member(record(Count, _), Records), Counts).

unexpected(Module, Examples, Atom, Inferences, Label-Unexpected, Numbers) :-
    findall(Number,
            ( example(Examples, Label, Atom, Number),
              bounded_proof(Module:Atom, Inferences, Outcome),
              ( memberchk(Outcome, [true, false]) -> Outcome == Unexpected ; throw(hypolog_endless) )
            ),
            Numbers).

:- meta_predicate with_program(+, +, 0).

with_program(Module, Clauses, Goal) :-
    setup_call_cleanup(maplist(add_clause(Module), Clauses, References),
                       once(Goal),
                       forall(member(Reference, References), erase(Reference))).

add_clause(Module, Clause, Reference) :-
    assertz(Module:Clause, Reference).

clause_record(setting(Module, Examples, _, _), (Head :- Body), record(Count, Throws)) :-
    outcomes(Examples:pos(Head), Module:Body, Outcome, Goal),
    findall(Outcome, Goal, Outcomes),
    findall(x, member(true, Outcomes), Proved),
    length(Proved, Count),
    (   member(Other, Outcomes),
        Other \== true,
        Other \== false
    ->  Throws = true
    ;   Throws = false
    ).

mistakes(setting(Module, Examples, Atom, _), MostWrong, Missed, Wrong, Loops) :-
    outcomes(example(Examples, pos, Atom, Index), Module:Atom, Outcome, OnPositives),
    findall(Index, ( OnPositives, Outcome \== true ), Missed),
    outcomes(example(Examples, neg, Atom, Index), Module:Atom, Outcome, OnNegatives),
    once(findnsols(MostWrong, Outcome-(Index-Atom), ( OnNegatives, Outcome \== false, Outcome \= error(_) ), Bad)),
    findall(Index, member(true-(Index-_), Bad), Wrong),
    findall(Loop, ( member(Ending-Loop, Bad), Ending \== true ), Loops).

%   Goal gives the Outcome of Query for each solution of Each. After one proof
%   has been cut off, the others get the small budget that tells a loop quickly.
outcomes(Each, Query, Outcome, ( Each, guarded(Query, Budget, Outcome) )) :-
    proof_budget(Inferences),
    Budget = budget(Inferences).

guarded(Query, Budget, Outcome) :-
    arg(1, Budget, Inferences),
    (   Inferences =:= 0
    ->  Outcome = stalled
    ;   bounded_proof(Query, Inferences, Outcome)
    ),
    (   budget_after(Outcome, Reduced)
    ->  nb_setarg(1, Budget, Reduced)
    ;   true
    ).

failing(setting(Module, _, _, _), Clauses, Records, Loops, Position) :-
    nth0(Position, Records, record(_, Throws)),
    (   Throws == true
    ->  true
    ;   Loops = [_-Atom|_],
        nth0(Position, Clauses, Clause),
        copy_term(Clause, (Atom :- Body)),
        proof_budget(Inferences),
        bounded_proof(Module:Body, Inferences, Outcome),
        budget_after(Outcome, _)
    ).
