% Insertion sort with a slip: try isort([2, 3, 1], Sorted).

isort([], []).
isort([X|Xs], Sorted) :-
    isort(Xs, Rest),
    insert(X, Rest, Sorted).

insert(X, [], [X]).
insert(X, [Y|Ys], [X|Ys]) :-
    X =< Y.
insert(X, [Y|Ys], [Y|Zs]) :-
    X > Y,
    insert(X, Ys, Zs).
