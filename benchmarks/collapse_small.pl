/** <module> Two clauses of five literals: the library beside the naive member/2 loop
*/

:- use_module('../prolog/hypolog/collapse').

naive(General, Specific) :-
    \+ \+ ( copy_term(General, Pattern),
            numbervars(Specific, 0, _),
            all_members(Pattern, Specific)
          ).

all_members([], _).
all_members([Literal|Literals], Specific) :-
    member(Literal, Specific),
    all_members(Literals, Specific).

random_clause([h(X)|Body]) :-
    length(Body, 4),
    maplist(random_literal([X, _, _, _]), Body).

random_literal(Variables, Literal) :-
    random_member(Name, [p, q]),
    random_member(A, Variables),
    random_member(B, Variables),
    Literal =.. [Name, A, B].

%   Half of the pairs are a clause and its own shuffle, and so collapse.
random_pair(pair([Head|Body], [Other|Goals], (Head :- Conjunction), (Other :- Others))) :-
    random_clause([Head|Body]),
    (   maybe
    ->  random_clause([Other|Goals])
    ;   copy_term([Head|Body], [Other|Copy]),
        random_permutation(Copy, Goals)
    ),
    comma_list(Conjunction, Body),
    comma_list(Others, Goals).

test(naive, pair(General, Specific, _, _)) :- naive(General, Specific).
test(literals_collapse, pair(General, Specific, _, _)) :- literals_collapse(General, Specific).
test(collapses, pair(_, _, General, Specific)) :- collapses(General, Specific, _).

microseconds(Test, Pairs, Time) :-
    statistics(cputime, Start),
    (   between(1, 50, _),
        member(Pair, Pairs),
        \+ test(Test, Pair),
        fail
    ;   statistics(cputime, End)
    ),
    length(Pairs, Count),
    Time is (End - Start) * 1e6 / (50 * Count).

least(Test, Pairs, Least) :-
    aggregate_all(min(Time), ( between(1, 5, _), microseconds(Test, Pairs, Time) ), Least).

main :-
    set_random(seed(1)),
    findall(Pair, ( between(1, 1000, _), random_pair(Pair) ), Pairs),
    least(naive, Pairs, Naive),
    format("Five literals each: the naive loop takes ~2f microseconds~n", [Naive]),
    forall(member(Test, [literals_collapse, collapses]),
           ( least(Test, Pairs, Time),
             Ratio is Time / Naive,
             format("  ~w: ~2f microseconds, ~2f times as long~n", [Test, Time, Ratio])
           )).
