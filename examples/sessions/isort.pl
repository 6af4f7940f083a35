% An oracle for isort.hyp.
isort(List, Sorted) :- msort(List, Sorted).

insert(X, [], [X]).
insert(X, [Y|Rest], [X, Y|Rest]) :- X =< Y.
insert(X, [Y|Rest], [Y|Later]) :- X > Y, insert(X, Rest, Later).
