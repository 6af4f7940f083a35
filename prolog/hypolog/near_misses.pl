:- module(hypolog_near_misses,
          [ near_misses/4,              % +Examples, +Atom, +Positives, -Negatives
            note_siblings/2,            % +Sample, +Examples
            is_telling/4,               % +Round, +Cover, +Size, ?Variable
            telling_variables/5         % +Round, +Draft, +Cover, +Size, -Variables
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/4]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(examples).
:- use_module(language).
:- use_module(masks).
:- use_module(memo).
:- use_module(prices).
:- use_module(refinement).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> Negatives that differ from a positive in one argument

Let a clause cover both. A refinement that covers only the positive has a further
literal on that argument, or on a variable that the body links to it: otherwise the
binding of the negative could take all its other values from that of the positive.
Winston's near misses thus tell the search where to look.
*/

%!  near_misses(+Examples, +Atom, +Positives, -Negatives) is det.
%
%   Negatives are the numbers of up to two near misses for each argument of each of
%   the atoms Positives, but for the argument that has most values.

near_misses(Examples, Atom, Positives, Negatives) :-
    (   subject(Positives, Subject)
    ->  trie_new(Wanted),
        forall(( member(Positive, Positives), arg(Subject, Positive, Value) ),
               ( remember(Wanted, Value, true),
                 forall(( family(Positive, Position, Family), Position \== Subject ), remember(Wanted, Family, true)) )),
        arg(Subject, Atom, Own),
        findall(Family-Number,
                ( example(Examples, neg, Atom, Number), trie_lookup(Wanted, Own, _),
                  family(Atom, _, Family), trie_lookup(Wanted, Family, _) ),
                Pairs),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Groups),
        findall(Number, ( nth0(Turn, Groups, _-Numbers), two_of(Numbers, Turn, Number) ), All),
        sort(All, Negatives)
    ;   Negatives = []
    ).

subject(Atoms, Subject) :-
    Atoms = [First|_],
    compound(First),
    arg(2, First, _),
    findall(Count-Position,
            ( arg(Position, First, _), maplist(arg(Position), Atoms, Values), sort(Values, Set), length(Set, Count) ),
            Counts),
    sort(1, @>=, Counts, [_-Subject|_]).

family(Atom, Position, family(Position, Others)) :-
    Atom =.. [_|Arguments],
    nth1(Position, Arguments, _, Others).

two_of(Numbers, Turn, Number) :-
    length(Numbers, Count),
    member(Offset, [0, Count // 2]),
    Index is (7 * Turn + Offset) mod Count,
    nth0(Index, Numbers, Number).

%!  note_siblings(+Sample, +Examples) is det.
%
%   Examples are those of Sample. Note which of them differ in one argument only.

note_siblings(Sample, Examples) :-
    (   subject(Examples, Subject)
    ->  Examples = [First|_],
        findall(Variable-Families,
                ( arg(Position, First, _), Position \== Subject, Variable is Position - 1,
                  families(Examples, Position, Families), Families \== [] ),
                Siblings)
    ;   Siblings = []
    ),
    sample_memo(Sample, Memo),
    remember(Memo, siblings, Siblings).

families(Examples, Position, Families) :-
    findall(Family-Bit, ( nth0(Index, Examples, Example), family(Example, Position, Family), Bit is 1 << Index ), Pairs),
    merge_masks(Pairs, Merged),
    findall(Mask, ( member(_-Mask, Merged), popcount(Mask) > 1 ), Families).

%!  telling_variables(+Round, +Draft, +Cover, +Size, -Variables) is nondet.
%
%   Each wanted clause that extends Draft, and has Size at least, has a further literal
%   with one of the bit set Variables, as it cannot spare the positives whose near
%   misses Draft covers.

telling_variables(Round, Draft, Cover, Size, Variables) :-
    is_telling(Round, Cover, Size, Variable),
    get_dict(language, Round, Language),
    get_dict(arity, Language, Arity),
    draft_body(Draft, Body),
    Own is 1 << Variable,
    linked(Body, Arity, Own, Variables).

%!  is_telling(+Round, +Cover, +Size, ?Variable) is nondet.
%
%   A wanted clause of Size or more within Cover tells a positive from its near miss
%   at this Variable of the head.

is_telling(Round, Cover, Size, Variable) :-
    get_dict(rivals, Round, Memo),
    memo(Memo, spared(Cover), Limits, spared_limits(Round, Cover, Limits)),
    member(Variable-Limit, Limits),
    Limit < Size.

%   Limit is the size that the positives with no near miss at Variable pay for.
spared_limits(Round, Cover, Limits) :-
    _{sample: Sample, positives: Positives, negatives: Negatives, prices: Prices} :< Round,
    sample_memo(Sample, Memo),
    ( recall(Memo, siblings, Siblings) -> true ; Siblings = [] ),
    Covered is Cover /\ Positives,
    Wrong is Cover /\ Negatives,
    findall(Variable-Limit,
            ( member(Variable-Families, Siblings), without_missed(Families, Wrong, Covered, Left), size_limit(Prices, Left, Limit) ),
            Limits).

without_missed([], _, Left, Left).
without_missed([Family|Families], Wrong, Left0, Left) :-
    ( Family /\ Wrong =:= 0 -> Left1 = Left0 ; Left1 is Left0 /\ \Family ),
    without_missed(Families, Wrong, Left1, Left).

linked(Body, Arity, Variables0, Variables) :-
    (   member(lit(_, Arguments), Body),
        variable_mask(Arguments, Mask),
        Mask /\ Variables0 =\= 0,
        More is Variables0 \/ (Mask >> Arity << Arity),
        More =\= Variables0
    ->  linked(Body, Arity, More, Variables)
    ;   Variables = Variables0
    ).
