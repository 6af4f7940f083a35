%? qsort([5,2,8,2,9,1,7], S)
qsort([], []).
qsort([P|Xs], Sorted) :- split(Xs, P, Lo, Hi), qsort(Lo, L), qsort(Hi, H), app(L, [P|H], Sorted).
split([], _, [], []).
split([X|Xs], P, [X|Lo], Hi) :- X < P, !, split(Xs, P, Lo, Hi).
split([X|Xs], P, Lo, [X|Hi]) :- split(Xs, P, Lo, Hi).
app([], Ys, Ys).
app([X|Xs], Ys, [X|Zs]) :- app(Xs, Ys, Zs).
