%? either_only([a,b,c,d], [c,e,a,f], S)
either_only(A, B, S) :- join(A, B, U), common(A, B, I), without(U, I, S).
join([], B, B).
join([X|Xs], B, U) :- elem(X, B), !, join(Xs, B, U).
join([X|Xs], B, [X|U]) :- join(Xs, B, U).
common(A, B, I) :- findall(X, (elem(X, A), elem(X, B)), I).
without([], _, []).
without([X|Xs], B, S) :- elem(X, B), without(Xs, B, S).
without([X|Xs], B, [X|S]) :- \+ elem(X, B), without(Xs, B, S).
elem(X, [X|_]).
elem(X, [_|Xs]) :- elem(X, Xs).
