%? isort([3,1,4,1,5,9,2,6], S)
isort([], []).
isort([X|Xs], Sorted) :- isort(Xs, Rest), insert(X, Rest, Sorted).
insert(X, [], [X]).
insert(X, [Y|Ys], [X,Y|Ys]) :- X =< Y.
insert(X, [Y|Ys], [Y|Zs]) :- X > Y, insert(X, Ys, Zs).
