:- module(hypolog_ladders,
          [ column_cut/5                % +Memo, +Column, +Operator, +Number, -Mask
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(memo).
:- use_module(objects).
:- set_prolog_flag(optimise, true).

/** <module> Thresholds on a column of numbers, without a pass over the examples

The values of a column (objects.pl) are sorted and cut into _rungs_, each of which
has the mask of all the values below it.
*/

%!  column_cut(+Memo, +Column, +Operator, +Number, -Mask) is det.
%
%   Mask has the examples in which the value of Column is `>=` or `=<` Number.

column_cut(Memo, Column, Operator, Number, Mask) :-
    memo(Memo, ladder(Column), Ladder, build_ladder(Memo, Column, Ladder)),
    Ladder = ladder(Bottoms, All),
    (   Operator == (=<)
    ->  values_below(Memo, Column, Bottoms, =<, Number, Mask)
    ;   values_below(Memo, Column, Bottoms, <, Number, Below),
        Mask is All xor Below
    ).

values_below(Memo, Column, Bottoms, Operator, Number, Mask) :-
    highest_rung(Bottoms, Operator, Number, 0, Rung),
    (   recall(Memo, rung(Column, Rung), Below-Cells)
    ->  add_cells(Cells, Operator, Number, Below, Mask)
    ;   Mask = 0
    ).

highest_rung([Bottom|Bottoms], Operator, Number, Rung0, Rung) :-
    call(Operator, Bottom, Number),
    !,
    Next is Rung0 + 1,
    highest_rung(Bottoms, Operator, Number, Next, Rung).
highest_rung(_, _, _, Rung, Rung).

add_cells([[Value]-Holds|Cells], Operator, Number, Mask0, Mask) :-
    call(Operator, Value, Number),
    !,
    Mask1 is Mask0 \/ Holds,
    add_cells(Cells, Operator, Number, Mask1, Mask).
add_cells(_, _, _, Mask, Mask).

build_ladder(Memo, Column, ladder(Bottoms, All)) :-
    column_tuples(Memo, [Column], Tuples),
    include(is_number, Tuples, Cells),
    rungs(Cells, Memo, Column, 1, 0, Bottoms, All).

is_number([Value]-_) :-
    number(Value).

rungs([], _, _, _, All, [], All).
rungs([[Bottom]-Mask|Cells], Memo, Column, Rung, Below, [Bottom|Bottoms], All) :-
    take(48, [[Bottom]-Mask|Cells], Own, Higher, Below, Reached),
    remember(Memo, rung(Column, Rung), Below-Own),
    Next is Rung + 1,
    rungs(Higher, Memo, Column, Next, Reached, Bottoms, All).

take(Count, [Value-Mask|Cells], [Value-Mask|Taken], Rest, Union0, Union) :-
    Count > 0,
    !,
    Fewer is Count - 1,
    Union1 is Union0 \/ Mask,
    take(Fewer, Cells, Taken, Rest, Union1, Union).
take(_, Rest, [], Rest, Union, Union).
