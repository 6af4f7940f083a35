:- module(hypolog_scales,
          [ scale_cuts/6,               % +Module, +Test, +Values, +Most, -Cuts, -Whole
            opposite_cut/3,             % +Module, +Name, -Opposite
            nearby_cuts/3               % +Module, +Name, -Names
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(derived).

/** <module> Thresholds on the numbers of the data

The search tries a few thresholds, evenly spread over the values, and then moves
those that it has chosen.
*/

:- dynamic
    scale/3,                            % Scale, Test, Values
    cut/3.                              % Name, Scale, Index

%!  scale_cuts(+Module, +Test, +Values, +Most, -Cuts, -Whole) is det.
%
%   Cuts has Name-Kind for up to Most derived relations that apply Test to a
%   variable. Values is an ordered set of numbers. Test is `>=` or `=<`, with a
%   number between two of Values; or Variable-Constant-Goal, the background's own
%   comparison with one of Values. Whole is true if no threshold is left out.

scale_cuts(Module, Test, Values, Most, Cuts, Whole) :-
    flag(hypolog_scale, Scale, Scale + 1),
    compound_name_arguments(Array, values, Values),
    assertz(scale(Scale, Test, Array)),
    last_index(Test, Array, Last),
    Count is min(Most, Last),
    ( Count =:= Last -> Whole = true ; Whole = false ),
    findall(Name-Kind,
            ( between(1, Count, Step),
              Index is Step * (Last + 1) // (Count + 1),
              cut_at(Module, Scale, Test, Array, Index, Name, Kind)
            ),
            Cuts).

last_index(Test, Array, Last) :-
    compound_name_arity(Array, _, Length),
    ( atom(Test) -> Last is max(0, Length - 1) ; Last = Length ).

cut_at(Module, Scale, Test, Array, Index, Name, Kind) :-
    arg(Index, Array, Value),
    (   atom(Test)
    ->  Next is Index + 1,
        arg(Next, Array, Higher),
        number_between(Test, Value, Higher, Number),
        Meaning = cut(Test, Number)
    ;   copy_term(Test, Variable-Value-Goal),
        Meaning = probe([Variable], Goal)
    ),
    derive(Module, Meaning, Name, Kind),
    ( cut(Name, Scale, Index) -> true ; assertz(cut(Name, Scale, Index)) ).

%   The number with the fewest digits in the middle half of the gap, or else the
%   value on the side that the test holds of.
number_between(Operator, Low, High, Number) :-
    (   catch(round_number(Low, High, Round), error(evaluation_error(_), _), fail)
    ->  Number = Round
    ;   Operator == (>=)
    ->  Number = High
    ;   Number = Low
    ).

round_number(Low, High, Number) :-
    Middle is (rationalize(Low) + rationalize(High)) rdiv 2,
    ( integer(Low), integer(High) -> Finest = 0 ; Finest = 15 ),
    between(-15, Finest, Digits),
    ( Digits < 0 -> Unit is 10 ^ (-Digits) ; Unit is 1 rdiv 10 ^ Digits ),
    Exact is round(Middle rdiv Unit) * Unit,
    4 * abs(Exact - Middle) =< High - Low,
    ( integer(Exact) -> Number = Exact ; Number is float(Exact) ),
    Low < Number,
    Number < High,
    !.

%!  opposite_cut(+Module, +Name, -Opposite) is semidet.
%
%   Opposite holds of just the values that the threshold Name does not.

opposite_cut(Module, Name, Opposite) :-
    cut(Name, Scale, Index),
    scale(Scale, Operator, Array),
    memberchk(Operator-Reverse, [(>=)-(=<), (=<)-(>=)]),
    scale(Other, Reverse, Array),
    !,
    cut_at(Module, Other, Reverse, Array, Index, Opposite, _).

%!  nearby_cuts(+Module, +Name, -Names) is det.
%
%   Names are thresholds like Name, in order, ever more thinly spread on both
%   sides of it. There are none if Name is no threshold.

nearby_cuts(Module, Name, Names) :-
    findall(Other,
            ( cut(Name, Scale, Index),
              scale(Scale, Test, Array),
              last_index(Test, Array, Last),
              offsets(Last // 8 + 2, Offsets),
              member(Offset, Offsets),
              Near is Index + Offset,
              between(1, Last, Near),
              cut_at(Module, Scale, Test, Array, Near, Other, _)
            ),
            Names).

offsets(Reach, Offsets) :-
    findall(Offset,
            ( between(0, 40, Power),
              Distance is truncate(1.5 ** Power),
              Distance =< Reach,
              member(Sign, [-1, 0, 1]),
              Offset is Sign * Distance
            ),
            All),
    sort(All, Offsets).
