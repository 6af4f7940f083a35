:- module(hypolog_sample,
          [ new_sample/3,               % +Module, +Examples, -Sample
            forget_sample/1,            % +Sample
            sample_examples/2,          % +Sample, -Mask
            sample_module/2,            % +Sample, -Module
            sample_memo/2,              % +Sample, -Memo
            holds_in/3,                 % +Sample, +Literal, -Mask
            test_in/3,                  % +Sample, +Literal, -Mask
            answers_in/3,               % +Sample, +Literal, -Answers
            sample_effort/2,            % +Sample, -Effort
            add_effort/2,               % +Sample, +More
            count_bindings/3,           % +Pairs, +Examples, -Count
            bit/2,                      % +Mask, -Index
            group_rows/2,               % +Pairs, -Groups
            merge_masks/2               % +Pairs, -Merged
          ]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module(memo).
:- use_module(proof).
:- set_prolog_flag(optimise, true).

/** <module> The background, as all the examples of a sample see it at once

The examples are folded into one. Its _objects_ are integers, and its facts
carry a _mask_: the bit set of the examples in which they hold. An object is

  - a _constant_, the same value in every example, or
  - a _column_, with a value of its own in each example that has it: an
    argument of the examples (objects 0, 1, ...), or "the second car of the
    train".

A thousand trains with up to five cars thus have five facts has_car(0, Car), and
one bitwise operation tests all the trains. Literals are those of language.pl
with objects for variables. The background is called on demand, once for each
distinct tuple of values.
*/

%   Objects below this number are columns.
first_constant(0x1000000).

%!  new_sample(+Module, +Examples, -Sample) is det.
%
%   Examples are ground atoms of one relation; bit I of a mask stands for the
%   one at index I. Module holds the background.

new_sample(Module, Examples, Sample) :-
    Sample = sample(Module, All, Memo),
    length(Examples, Count),
    All is (1 << Count) - 1,
    new_memo(Memo),
    remember(Memo, effort, 0),
    forall(( Examples = [First|_], compound(First), arg(Position, First, _) ),
           ( findall(Value-Bit, argument_bit(Examples, Position, Value, Bit), Pairs),
             merge_masks(Pairs, Partition),
             new_column(Memo, Partition, _)
           )).

argument_bit(Examples, Position, Value, Bit) :-
    nth0(Index, Examples, Example),
    arg(Position, Example, Value),
    Bit is 1 << Index.

%!  forget_sample(+Sample) is det.
%
%   Free the memory of Sample now, and not at some later garbage collection.

forget_sample(sample(_, _, Memo)) :-
    trie_destroy(Memo).

%!  sample_examples(+Sample, -Mask) is det.
%!  sample_module(+Sample, -Module) is det.
%!  sample_memo(+Sample, -Memo) is det.
%
%   The mask of all examples, the module of the background, and a memo for what
%   else depends on Sample.

sample_examples(sample(_, All, _), All).

sample_module(sample(Module, _, _), Module).

sample_memo(sample(_, _, Memo), Memo).

%!  holds_in(+Sample, +Literal, -Mask) is det.
%!  test_in(+Sample, +Literal, -Mask) is det.
%
%   Mask has the examples in which Literal has an answer. Only holds_in/3
%   remembers it.

holds_in(Sample, Literal, Mask) :-
    Sample = sample(_, _, Memo),
    (   trie_lookup(Memo, Literal, Mask)
    ->  true
    ;   test_in(Sample, Literal, Mask),
        remember(Memo, Literal, Mask)
    ).

test_in(Sample, Literal, Mask) :-
    values_in(Sample, Literal, first, Answers),
    (   Answers = [[]-Found]
    ->  Mask = Found
    ;   Mask = 0
    ).

%!  answers_in(+Sample, +Literal, -Answers) is det.
%
%   Answers are Objects-Mask pairs, with an object for each new variable.

answers_in(Sample, Literal, Answers) :-
    Sample = sample(_, _, Memo),
    (   trie_lookup(Memo, answers(Literal), Answers)
    ->  true
    ;   values_in(Sample, Literal, all, ByValue),
        as_objects(ByValue, Memo, Answers),
        remember(Memo, answers(Literal), Answers)
    ).

%!  sample_effort(+Sample, -Effort) is det.
%!  add_effort(+Sample, +More) is det.
%
%   Effort counts the calls of the background so far, and the rows that were made.

sample_effort(sample(_, _, Memo), Effort) :-
    recall(Memo, effort, Effort).

add_effort(sample(_, _, Memo), More) :-
    recall(Memo, effort, Effort0),
    Effort is Effort0 + More,
    remember(Memo, effort, Effort).

%!  count_bindings(+Pairs, +Examples, -Count) is det.
%
%   Count adds up, over the Key-Mask Pairs, the examples of the mask Examples.

count_bindings(Pairs, Examples, Count) :-
    count_bindings(Pairs, Examples, 0, Count).

count_bindings([], _, Count, Count).
count_bindings([_-Mask|Pairs], Examples, Count0, Count) :-
    Count1 is Count0 + popcount(Mask /\ Examples),
    count_bindings(Pairs, Examples, Count1, Count).

%!  group_rows(+Pairs, -Groups) is det.
%
%   Groups has Key-answers(Union, Rows) for each run of Key-Row pairs, where a
%   row is Label-Mask and Union joins the masks.

group_rows([], []).
group_rows([Key-Row|Pairs], [Key-answers(Union, [Row|Rows])|Groups]) :-
    Row = _-Mask,
    same_key(Pairs, Key, Mask, Union, Rows, Rest),
    group_rows(Rest, Groups).

same_key([Key-Row|Pairs], Key, Union0, Union, [Row|Rows], Rest) :-
    !,
    Row = _-Mask,
    Union1 is Union0 \/ Mask,
    same_key(Pairs, Key, Union1, Union, Rows, Rest).
same_key(Rest, _, Union, Union, [], Rest).

%!  merge_masks(+Pairs, -Merged) is det.
%
%   Merged has one Key-Mask pair for each key of Pairs, with the union of its
%   masks, in standard order.

merge_masks(Pairs, Merged) :-
    keysort(Pairs, Sorted),
    (   Sorted = [Key-Mask|Rest]
    ->  merge_runs(Rest, Key, Mask, Merged)
    ;   Merged = []
    ).

merge_runs([], Key, Mask, [Key-Mask]).
merge_runs([Next-More|Pairs], Key, Mask, Merged) :-
    (   Next == Key
    ->  Union is Mask \/ More,
        merge_runs(Pairs, Key, Union, Merged)
    ;   Merged = [Key-Mask|Rest],
        merge_runs(Pairs, Next, More, Rest)
    ).


                 /*******************************
                 *     CALLING THE BACKGROUND   *
                 *******************************/

%   Answers are Values-Mask pairs. Values is [] if only the `first` is wanted.
values_in(Sample, lit(Key, Objects), Wanted, Answers) :-
    Sample = sample(_, _, Memo),
    call_arguments(Objects, Memo, Arguments, Shape, Columns, Constants, New0),
    sort(1, @>, New0, New),
    share_new(New0, New),
    (   Wanted == all
    ->  pairs_keys_values(New, _, Outputs)
    ;   Outputs = []
    ),
    pairs_keys_values(Constants, Values, Slots),
    Call = call(Key, Arguments, Columns, Wanted),
    (   atom(Key),
        Columns \== [],
        Constants \== []
    ->  Index = index(Key, Shape, Wanted),
        memo(Memo, Index, built, build_index(Sample, Call, Slots-Outputs, Index)),
        (   recall(Memo, entry(Index, Values), Found)
        ->  Answers = Found
        ;   Answers = []
        )
    ;   Slots = Values,
        collect(Sample, Call, Outputs, Answers)
    ).

call_arguments([], _, [], [], [], [], []).
call_arguments([Object|Objects], Memo, [Argument|Arguments], [Place|Shape], Columns, Constants, New) :-
    first_constant(First),
    (   Object < 0
    ->  Place = Object,
        New = [Object-Argument|New1], Columns = Columns1, Constants = Constants1
    ;   Object < First
    ->  Place = Object,
        Columns = [Object-Argument|Columns1], Constants = Constants1, New = New1
    ;   Place = constant,
        recall(Memo, value(Object), Value),
        Constants = [Value-Argument|Constants1], Columns = Columns1, New = New1
    ),
    call_arguments(Objects, Memo, Arguments, Shape, Columns1, Constants1, New1).

share_new([], _).
share_new([Occurrence|Occurrences], New) :-
    memberchk(Occurrence, New),
    share_new(Occurrences, New).

%   One pass over a table answers a literal for all constants in its Slots.
build_index(Sample, call(Key, Arguments, Columns, _), Slots-Outputs, Index) :-
    collect(Sample, call(Key, Arguments, Columns, all), Slots-Outputs, Answers),
    findall(Values-(Found-Mask), member((Values-Found)-Mask, Answers), Pairs),
    group_pairs_by_key(Pairs, Entries),
    sample_memo(Sample, Memo),
    forall(member(Values-Entry, Entries), remember(Memo, entry(Index, Values), Entry)).

collect(Sample, call(Key, Arguments, Columns, Wanted), Outputs, Answers) :-
    Sample = sample(Module, _, _),
    pairs_keys_values(Columns, Objects, Inputs),
    tuples(Objects, Sample, Tuples),
    background_goal(Key, Wanted, Module, Arguments, Outputs, Goal),
    findall(Outputs-Mask, ( member(Inputs-Mask, Tuples), Goal ), Pairs),
    merge_masks(Pairs, Answers),
    length(Tuples, Calls),
    length(Pairs, Found),
    add_effort(Sample, Calls + Found + 3).

background_goal(moded(Name, Mode), Wanted, Module, Arguments, Outputs, Goal) :-
    !,
    Atom =.. [Name|Arguments],
    Goal = background_answer(Module:Atom, Mode, Wanted, Outputs).
background_goal(Name, Wanted, Module, Arguments, _, Goal) :-
    Atom =.. [Name|Arguments],
    (   Wanted == all
    ->  Goal = call(Module:Atom)        % uncompiled, or a user's atom/1 would be Prolog's
    ;   Goal = once(Module:Atom)
    ).

%   Tuples are the Values-Mask pairs that Columns take together.
tuples([], sample(_, All, _), [[]-All]).
tuples([Column|Columns], sample(_, _, Memo), Tuples) :-
    memo(Memo, tuples([Column|Columns]), Tuples, zip_columns([Column|Columns], Memo, Tuples)).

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

%!  bit(+Mask, -Index) is multi.
%
%   Index is that of a bit of Mask, which is not 0.

bit(Mask, Index) :-
    Lowest is lsb(Mask),
    (   Index = Lowest
    ;   Rest is Mask /\ (Mask - 1),
        Rest =\= 0,
        bit(Rest, Index)
    ).


                 /*******************************
                 *      VALUES INTO OBJECTS     *
                 *******************************/

%   Constants give a row for each distinct answer, columns one for each answer
%   of the richest example. Facts about columns cost more to find, so columns
%   must save many rows, and be few unless the examples share little.
as_objects(ByValue, Memo, Answers) :-
    variety(ByValue, Variety),
    length(ByValue, Distinct),
    count_bindings(ByValue, -1, Total),
    (   Total =< 3 * Distinct
    ->  MostSlots is Variety // 6
    ;   MostSlots is max(min(2, Variety // 6), Variety // 40)
    ),
    (   deal(ByValue, MostSlots, Slots)
    ->  slot_answers(Slots, Memo, Answers)
    ;   constant_answers(ByValue, Memo, Answers)
    ).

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
    first_constant(First),
    Constant is First + Number,
    remember(Memo, value(Constant), Value).
