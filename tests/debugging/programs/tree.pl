%? tree_facts([4,2,6,1,3,5,7,4,8], L, H)
tree_facts(Keys, List, Height) :- foldl(put, Keys, nil, T), keys(T, List, []), height(T, Height).
put(K, nil, t(nil, K, nil)).
put(K, t(L, X, R), t(M, X, R)) :- K < X, put(K, L, M).
put(K, t(L, X, R), t(L, X, M)) :- K > X, put(K, R, M).
put(K, t(L, K, R), t(L, K, R)).
keys(nil, Ks, Ks).
keys(t(L, K, R), Ks, Tail) :- keys(L, Ks, [K|More]), keys(R, More, Tail).
height(nil, 0).
height(t(L, _, R), H) :- height(L, A), height(R, B), larger(A, B, M), H is M + 1.
larger(A, B, A) :- A >= B, !.
larger(_, B, B).
