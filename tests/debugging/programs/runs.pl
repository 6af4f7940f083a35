%? encoded([a,[a,[b]],[],[b,b,c],a], E)
encoded(Nested, Runs) :- flat(Nested, List), runs(List, Runs).
flat([], []) :- !.
flat([X|Xs], List) :- !, flat(X, A), flat(Xs, B), append(A, B, List).
flat(X, [X]).
runs([], []).
runs([X|Xs], [X-N|Runs]) :- count(X, Xs, 1, N, Rest), runs(Rest, Runs).
count(X, [Y|Ys], K, N, Rest) :- X == Y, !, L is K + 1, count(X, Ys, L, N, Rest).
count(_, Rest, N, N, Rest).
