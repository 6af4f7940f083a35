:- use_module(library(plunit)).
:- use_module(library(hypolog/generality)).

:- begin_tests(generality).

conjunctions([[], [p(X, Y)], [p(X, Y), p(Y, _)], [p(X, Y), p(Y, X)], [q(X)]]).

test(generalisations, Lists == [[0], [0, 1], [0, 1, 2], [0, 1, 2, 3], [0, 4]]) :-
    conjunctions(Conjunctions),
    generalisations(Conjunctions, Unsorted),
    maplist(sort, Unsorted, Lists).

test(extremes, General-Specific == [0]-[3, 4]) :-
    conjunctions(Conjunctions),
    most_general(Conjunctions, General),
    most_specific(Conjunctions, Specific).

test(inequality_has_no_direction, Lists == [[0, 1], [0, 1]]) :-
    generalisations([[p(X, Y), X \= Y], [p(X, Y), Y \= X]], Unsorted),
    maplist(sort, Unsorted, Lists).

test(a_copy_of_a_literal_is_reducible, fail) :-
    irreducible([p(X, _), p(X, _)]).

test(an_inequality_keeps_both_copies) :-
    irreducible([p(X, Y), p(X, Z), Y \= Z]).

:- end_tests(generality).
