:- module(hypolog_objects,
          [ as_objects/3,               % +Memo, +ByValue, -Answers
            new_column/3,               % +Memo, +Partition, -Column
            column_tuples/3,            % +Memo, +Columns, -Tuples
            constant_value/3            % +Memo, +Object, -Value
          ]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(masks).
:- use_module(memo).
:- set_prolog_flag(optimise, true).

/** <module> The objects of many examples at once

An object is an integer, and is either

  - a _constant_, the same value in every example, or
  - a _column_, with a value of its own in each example that has it: an argument
    of the examples, or "the second car of the train".

Which of the two stands for a value changes no result, only the number of rows and
of calls. What is known of the objects is in a memo (memo.pl).
*/

%!  constant_value(+Memo, +Object, -Value) is semidet.
%
%   Object is a constant with Value.

constant_value(Memo, Object, Value) :-
    recall(Memo, value(Object), Value).

%!  column_tuples(+Memo, +Columns, -Tuples) is det.
%
%   Tuples are the Values-Mask pairs that Columns take together.

column_tuples(Memo, Columns, Tuples) :-
    memo(Memo, tuples(Columns), Tuples, zip_columns(Columns, Memo, Tuples)).

zip_columns(Columns, Memo, Tuples) :-
    cells_of_columns(Columns, Memo, Cells),
    findall(Values-Bit, ( zipped(Cells, Example, Values), Bit is 1 << Example ), Pairs),
    merge_masks(Pairs, Tuples).

zipped([], _, []).
zipped([Cells|More], Example, [Value|Values]) :-
    get_dict(Example, Cells, Value),
    zipped(More, Example, Values).

cells_of_columns([], _, []).
cells_of_columns([Column|Columns], Memo, [Cells|More]) :-
    memo(Memo, cells(Column), Cells, column_cells(Memo, Column, Cells)),
    cells_of_columns(Columns, Memo, More).

column_cells(Memo, Column, Cells) :-
    recall(Memo, tuples([Column]), Partition),
    findall(Example-Value, ( member([Value]-Mask, Partition), bit(Mask, Example) ), Pairs),
    dict_pairs(Cells, cells, Pairs).

%!  as_objects(+Memo, +ByValue, -Answers) is det.
%
%   Answers are Objects-Mask pairs that say what the Values-Mask pairs ByValue do.
%   Constants give a row for each distinct answer, columns one for each answer of
%   the richest example. Facts about columns cost more to find, so columns must
%   save many rows, and be few unless the examples share little.

as_objects(Memo, ByValue, Answers) :-
    at_home(ByValue, Memo, Pairs),
    !,
    merge_masks(Pairs, Answers).
as_objects(Memo, ByValue, Answers) :-
    variety(ByValue, Variety),
    length(ByValue, Distinct),
    count_bindings(ByValue, -1, Total),
    (   Total =< 3 * Distinct,
        deal(ByValue, Variety // 6, Slots)
    ->  slot_answers(Slots, Memo, Answers),
        forall(( member([Column]-_, Answers), column_tuples(Memo, [Column], Cells), member([Value]-Mask, Cells) ),
               add_home(Memo, Value, Column, Mask))
    ;   deal(ByValue, max(min(2, Variety // 6), Variety // 40), Slots)
    ->  slot_answers(Slots, Memo, Answers)
    ;   constant_answers(ByValue, Memo, Answers)
    ).

%   The first column to hold a part of an example is its _home_. Links between
%   parts lead back to their homes, or each step would make new columns.
add_home(Memo, Value, Column, Mask) :-
    ( recall(Memo, homes(Value), Homes) -> true ; Homes = [] ),
    remember(Memo, homes(Value), [Column-Mask|Homes]).

at_home([], _, []).
at_home([[Value]-Mask|ByValue], Memo, Pairs) :-
    recall(Memo, homes(Value), Homes),
    housed(Homes, Mask, 0, Pairs, More),
    at_home(ByValue, Memo, More).

%   The earliest home comes last, and is preferred.
housed([], Mask, Mask, Pairs, Pairs).
housed([Column-Held|Homes], Mask, Left, Pairs, Tail) :-
    housed(Homes, Mask, Homeless, Pairs, More),
    Here is Homeless /\ Held,
    Left is Homeless xor Here,
    ( Here =:= 0 -> More = Tail ; More = [[Column]-Here|Tail] ).

%   The most values that one variable takes.
variety(ByValue, Variety) :-
    findall(Count, ( ByValue = [First-_|_],
                     nth0(Position, First, _),
                     findall(Value, ( member(Values-_, ByValue), nth0(Position, Values, Value) ), All),
                     sort(All, Set),
                     length(Set, Count)
                   ),
            Counts),
    sort(0, @>=, [0|Counts], [Variety|_]).

%   Each slot takes one answer of every example that has one left.
deal([], _, []).
deal([Answer|Answers], Most, [Taken-Slot|Slots]) :-
    Most > 0,
    fill_slot([Answer|Answers], 0, Taken, Slot, Left),
    Fewer is Most - 1,
    deal(Left, Fewer, Slots).

fill_slot([], Taken, Taken, [], []).
fill_slot([Values-Mask|Answers], Taken0, Taken, Slot, Left) :-
    Late is Mask /\ Taken0,
    Free is Mask xor Late,
    Taken1 is Taken0 \/ Mask,
    ( Free =:= 0 -> Slot = Slot1 ; Slot = [Values-Free|Slot1] ),
    ( Late =:= 0 -> Left = Left1 ; Left = [Values-Late|Left1] ),
    fill_slot(Answers, Taken1, Taken, Slot1, Left1).

slot_answers([], _, []).
slot_answers([Mask-Slot|Slots], Memo, [Columns-Mask|Answers]) :-
    Slot = [First-_|_],
    findall(Column, ( nth0(Position, First, _), slot_column(Slot, Position, Memo, Column) ), Columns),
    slot_answers(Slots, Memo, Answers).

slot_column(Slot, Position, Memo, Column) :-
    findall(Value-Mask, ( member(Values-Mask, Slot), nth0(Position, Values, Value) ), Pairs),
    merge_masks(Pairs, Partition),
    variant_sha1(Partition, Digest),
    memo(Memo, column(Digest), Column, new_column(Memo, Partition, Column)).

%!  new_column(+Memo, +Partition, -Column) is det.
%
%   Column has the Value-Mask pairs of Partition. The first is 0.

new_column(Memo, Partition, Column) :-
    next_number(Memo, columns, Number),
    Column is Number - 1,
    findall([Value]-Mask, member(Value-Mask, Partition), Tuples),
    remember(Memo, tuples([Column]), Tuples).

constant_answers([], _, []).
constant_answers([Values-Mask|ByValue], Memo, [Constants-Mask|Answers]) :-
    constants(Values, Memo, Constants),
    constant_answers(ByValue, Memo, Answers).

constants([], _, []).
constants([Value|Values], Memo, [Constant|Constants]) :-
    memo(Memo, constant(Value), Constant, new_constant(Memo, Value, Constant)),
    constants(Values, Memo, Constants).

new_constant(Memo, Value, Constant) :-
    next_number(Memo, constants, Number),
    Constant is 0x1000000 + Number,     % clear of the columns
    remember(Memo, value(Constant), Value).
