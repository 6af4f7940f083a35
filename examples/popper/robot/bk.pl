% A robot on a board of 8 by 8 squares.
north(at(X, Y), at(X, Next)) :- Y < 8, Next is Y + 1.
south(at(X, Y), at(X, Next)) :- Y > 1, Next is Y - 1.
east(at(X, Y), at(Next, Y)) :- X < 8, Next is X + 1.
west(at(X, Y), at(Next, Y)) :- X > 1, Next is X - 1.
