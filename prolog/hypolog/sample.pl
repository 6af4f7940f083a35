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
            add_effort/2                % +Sample, +More
          ]).
:- use_module(library(lists), [append/3, member/2, nth0/3, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module(derived).
:- use_module(ladders).
:- use_module(language).
:- use_module(masks).
:- use_module(memo).
:- use_module(objects).
:- use_module(proof).
:- set_prolog_flag(optimise, true).

/** <module> The background, as all the examples of a sample see it at once

The examples are folded into one. Its objects are those of objects.pl, with 0, 1,
... for the arguments of the examples. Its facts carry a _mask_: the bit set of the
examples in which they hold.

A thousand trains with up to five cars thus have five facts has_car(0, Car), and
one bitwise operation tests all the trains. Literals are those of language.pl
with objects for variables. The background is called on demand, once for each
distinct tuple of values.
*/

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
        as_objects(Memo, ByValue, Answers),
        remember(Memo, answers(Literal), Answers)
    ).

%!  sample_effort(+Sample, -Effort) is det.
%!  add_effort(+Sample, +More) is det.
%
%   Effort counts the calls of the background so far, a long one as several, and the rows that were made.

sample_effort(sample(_, _, Memo), Effort) :-
    recall(Memo, effort, Effort).

add_effort(sample(_, _, Memo), More) :-
    recall(Memo, effort, Effort0),
    Effort is Effort0 + More,
    remember(Memo, effort, Effort).


                 /*******************************
                 *     CALLING THE BACKGROUND   *
                 *******************************/

%   Answers are Values-Mask pairs. Values is [] if only the `first` is wanted.
values_in(Sample, lit(derived(Name, _, _), Objects), Wanted, Answers) :-
    !,
    meaning(Name, Meaning),
    derived_values(Meaning, Name, Sample, Objects, Wanted, Answers).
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
    (   Object < 0
    ->  Place = Object,
        New = [Object-Argument|New1], Columns = Columns1, Constants = Constants1
    ;   constant_value(Memo, Object, Value)
    ->  Place = constant,
        Constants = [Value-Argument|Constants1], Columns = Columns1, New = New1
    ;   Place = Object,
        Columns = [Object-Argument|Columns1], Constants = Constants1, New = New1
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
    Sample = sample(Module, All, Memo),
    pairs_keys_values(Columns, Objects, Inputs),
    ( Objects == [] -> Tuples = [[]-All] ; column_tuples(Memo, Objects, Tuples) ),
    background_goal(Key, Wanted, Module, Arguments, Outputs, Goal),
    statistics(inferences, Before),
    findall(Outputs-Mask, ( member(Inputs-Mask, Tuples), Goal ), Pairs),
    statistics(inferences, After),
    merge_masks(Pairs, Answers),
    length(Tuples, Calls),
    length(Pairs, Found),
    add_effort(Sample, max(Calls + Found, (After - Before) // 12) + 3).

background_goal(moded(Name, Mode), Wanted, Module, Arguments, Outputs, Goal) :-
    !,
    Atom =.. [Name|Arguments],
    Goal = background_answer(Module:Atom, Mode, Wanted, Outputs).
background_goal(test(Name), _, Module, Arguments, _, once(Module:Atom)) :-
    !,
    Atom =.. [Name|Arguments].
background_goal(Name, Wanted, Module, Arguments, _, Goal) :-
    Atom =.. [Name|Arguments],
    (   Wanted == all
    ->  Goal = call(Module:Atom)        % uncompiled, or a user's atom/1 would be Prolog's
    ;   Goal = once(Module:Atom)
    ).


                 /*******************************
                 *       DERIVED RELATIONS      *
                 *******************************/

%   One pass answers a relation for all its constants.
derived_values(fixed(Base, Kind, Pattern), _, Sample, Objects, Wanted, Answers) :-
    !,
    with_holes(Pattern, Objects, -100, Holed, Constants),
    Sample = sample(_, _, Memo),
    memo(Memo, family(Base, Holed), Family, build_family(Sample, Base, Kind, Holed, Constants, Family)),
    (   recall(Memo, member(Family, Wanted, Constants), Found)
    ->  Answers = Found
    ;   Answers = []
    ).
derived_values(Meaning, Name, Sample, Objects, _, Answers) :-
    derived_test(Meaning, Name, Sample, Objects, Mask),
    !,
    ( Mask == 0 -> Answers = [] ; Answers = [[]-Mask] ).

with_holes([], [], _, [], []).
with_holes([variable|Pattern], [Object|Objects], Hole, [Object|Holed], Constants) :-
    with_holes(Pattern, Objects, Hole, Holed, Constants).
with_holes([value(Constant)|Pattern], Objects, Hole, [Hole|Holed], [Constant|Constants]) :-
    Next is Hole - 1,
    with_holes(Pattern, Objects, Next, Holed, Constants).

build_family(Sample, Base, Kind, Holed, Like, Family) :-
    sample_memo(Sample, Memo),
    next_number(Memo, families, Family),
    findall(Position, ( nth0(Position, Holed, Object), Object < 0 ), New),
    relation_key(Kind, Base, New, Key),
    values_in(Sample, lit(Key, Holed), all, Answers),
    same_length(Like, Constants),
    findall(Constants-(Outputs-Mask), ( member(Values-Mask, Answers), append(Outputs, Constants, Values) ), Pairs),
    keysort(Pairs, Sorted),
    group_rows(Sorted, Members),
    forall(member(Constants-answers(Union, Rows), Members),
           ( remember(Memo, member(Family, first, Constants), [[]-Union]),
             remember(Memo, member(Family, all, Constants), Rows)
           )).

derived_test(cut(Operator, Number), _, sample(_, All, Memo), [Object], Mask) :-
    (   constant_value(Memo, Object, Value)
    ->  ( number(Value), call(Operator, Value, Number) -> Mask = All ; Mask = 0 )
    ;   column_cut(Memo, Object, Operator, Number, Mask)
    ).
derived_test(none(_, Body), _, Sample, Objects, Mask) :-
    sample_examples(Sample, All),
    findall(any-Some, body_holds(Body, Sample, Objects, All, Some), Pairs),
    merge_masks([any-0|Pairs], [any-Holds]),
    Mask is All xor Holds.
derived_test(probe(_, _), Name, Sample, Objects, Mask) :-
    test_in(Sample, lit(moded(Name, 0), Objects), Mask).
derived_test(_, Name, Sample, Objects, Mask) :-
    test_in(Sample, lit(test(Name), Objects), Mask).

%   Bound has the objects of the variables so far, which are numbered in order.
body_holds([], _, _, Mask, Mask).
body_holds([lit(Key, Variables)|Body], Sample, Bound0, Mask0, Mask) :-
    length(Bound0, Known),
    variable_objects(Variables, Bound0, Known, Objects),
    (   Body \== [],
        memberchk(-1, Objects)
    ->  answers_in(Sample, lit(Key, Objects), Answers),
        member(New-Holds, Answers),
        append(Bound0, New, Bound)
    ;   holds_in(Sample, lit(Key, Objects), Holds),
        Bound = Bound0
    ),
    Mask1 is Mask0 /\ Holds,
    Mask1 \== 0,
    body_holds(Body, Sample, Bound, Mask1, Mask).

variable_objects([], _, _, []).
variable_objects([Variable|Variables], Bound, Known, [Object|Objects]) :-
    ( Variable < Known -> nth0(Variable, Bound, Object) ; Object is Known - Variable - 1 ),
    variable_objects(Variables, Bound, Known, Objects).
