% An oracle for reverse.hyp. It has an accumulator, which the learned program has not.
reverse(List, Reversed) :- reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([X|Rest], Done, Reversed) :- reverse_onto(Rest, [X|Done], Reversed).

append([], List, List).
append([X|Front], Back, [X|Whole]) :- append(Front, Back, Whole).
