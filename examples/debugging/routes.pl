% Which towns can be reached from which. route(ayr, Town) never ends.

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
    route(Via, To),
    open_road(From, Via).
