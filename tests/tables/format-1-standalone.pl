
:- dynamic weight/2.
weight(row_1, 5.5).
weight(row_2, 7.5).
weight(row_3, 8.5).
weight(row_4, 9.5).
weight(row_5, 150.5).
weight(row_6, 170.5).
weight(row_7, 180.5).
weight(row_8, 160.5).
weight(row_9, 100.5).
weight(row_10, 120.5).
weight(row_11, 130.5).
weight(row_12, 110.5).
weight(row_13, 6.5).

:- dynamic skin_colour/2.
skin_colour(row_1, 'Dark Red').
skin_colour(row_2, 'Dark Red').
skin_colour(row_3, 'Dark Red').
skin_colour(row_4, 'Dark Red').
skin_colour(row_5, 'Dark Red').
skin_colour(row_6, 'Dark Red').
skin_colour(row_7, 'Dark Red').
skin_colour(row_8, 'Dark Red').
skin_colour(row_9, yellow).
skin_colour(row_10, yellow).
skin_colour(row_11, yellow).
skin_colour(row_12, yellow).
skin_colour(row_13, yellow).

% The learned program:
% covers 5 positives
fruit(Row, 'Lemon') :- skin_colour(Row, yellow).
% covers 4 positives
fruit(Row, apple) :- weight(Row, Weight), Weight >= 140.
% covers 4 positives
fruit(Row, cherry) :- skin_colour(Row, 'Dark Red'), weight(Row, Weight), Weight =< 60.
% Otherwise: 'Lemon'.

% Size 9. Checked by proof: it covers 13 of 13 positives and 0 of 26 negatives.
% Proved optimal: no smaller program fits, with up to 6 variables and 11 body literals a rule, one
%   atom under a negation, and no recursion.
% Tables: {"format":1,"target":["format-1-standalone","fruit","fruit",["Lemon","apple","cherry"],null,"Lemon"],"tables":[["format-1-standalone","row",[],[["weight","weight","quantity",true,[]],["Skin Colour","skin_colour","category",false,["Dark Red","yellow"]]],[]]]}
