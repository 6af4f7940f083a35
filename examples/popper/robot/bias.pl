max_vars(5).

head_pred(jump,2).
direction(jump,(in,out)).

move(north;south;east;west).
body_pred(Move,2) :- move(Move).
direction(Move,(in,out)) :- move(Move).
