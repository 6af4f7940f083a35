pos(jump(at(1, 1), at(2, 3))).
pos(jump(at(4, 5), at(5, 7))).
pos(jump(at(4, 5), at(6, 6))).
pos(jump(at(2, 7), at(4, 8))).
neg(jump(at(1, 1), at(2, 2))).
neg(jump(at(4, 5), at(4, 8))).
neg(jump(at(4, 5), at(3, 7))).
