% Which towns can be reached from which.

road(ayr, bath).
road(bath, cork).
road(cork, derry).
road(derry, ely).
closed(derry, ely).

open_road(From, To) :-
    road(From, To),
    \+ closed(From, To).

route(From, To) :-
    open_road(From, To).
route(From, To) :-
    open_road(From, Via),
    route(Via, To).
