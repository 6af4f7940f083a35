%? sum(V, [2,plus,3,times,open,4,plus,1,close,plus,7], [])
sum(V) --> product(A), [plus], sum(B), { V is A + B }.
sum(V) --> product(V).
product(V) --> factor(A), [times], product(B), { V is A * B }.
product(V) --> factor(V).
factor(N) --> [N], { number(N) }.
factor(V) --> [open], sum(V), [close].
