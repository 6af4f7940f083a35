safe(Box) :- weight(Box, W), W =< 20, \+ (holds(Box, Item), glass(Item), \+ sealed(Item)).
