% An oracle for append.hyp.
append([], List, List).
append([X|Front], Back, [X|Whole]) :- append(Front, Back, Whole).
