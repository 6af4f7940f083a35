:- module(hypolog_choices,
          [ update_groups/5,            % +Round, +Known, +Changed, +Node, -Groups
            choice_answers/3            % +Round, +Choice, -Answers
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(bindings).
:- use_module(candidates).
:- use_module(dues).
:- use_module(language).
:- use_module(ordering).
:- use_module(prices).
:- use_module(refinement).
:- use_module(round).
:- use_module(masks).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> The literals that are still worth adding to a clause

They are kept by scope, as group(Scope, Shelf, Choices), with each choice

    choice(Index, Literal, Template, Cover, Kind, Done)

Cover is what the clause would cover with Literal. Kind is consistent(Effect) if
that is no negative and open(Effect) otherwise; Effect is `idle` if Literal
removes no binding of any negative example and `active` otherwise. The search
binds Done when it has finished with the choice.

What is not worth adding to a clause is not worth adding to its refinements, so
a child starts from its parent's choices, and measures again only those over the
variables whose bindings have changed.
*/

%!  update_groups(+Round, +Known, +Changed, +Node, -Groups) is det.
%
%   Groups are the choices at Node, which still holds those of its parent. The
%   parent had Known variables, or 0 if there is none, and the bindings of those
%   in the bit set Changed were different.

update_groups(Round, Known, Changed, node(Draft, Cover, Bindings, Debts, Inherited), Groups) :-
    get_dict(language, Round, Language),
    get_dict(positives, Round, Positives),
    get_dict(negatives, Round, Negatives),
    get_dict(prices, Round, Prices),
    draft_size(Draft, Size),
    Covered is Cover /\ Positives,
    size_limit(Prices, Covered, Limit),
    Longer is Size + 2,
    % The last literal of a clause must leave no negative, which is quick to refute.
    % It must also meet every due.
    (   affordable(Round, Limit, Longer)
    ->  Shunned = 0,
        Due = []
    ;   ( get_dict(parts, Round, true) -> Shunned = 0 ; Shunned is Cover /\ Negatives ),
        dues(Round, Draft, Cover, Debts, Dues),
        get_dict(arity, Language, Arity),
        findall(Variables, ( member(Variables, Dues), lsb(Variables) >= Arity ), Due)
    ),
    Site = site(judge(Round, Prices, Positives, Negatives, Size, Shunned), Language, Draft, Cover, Bindings),
    reaching(Inherited, Due, Reaching),
    inherit(Reaching, Changed, Site, Groups, Fresh),
    (   Inherited \== [],
        draft_variables(Draft, Known)
    ->  Fresh = []
    ;   fresh_scopes(Language, Draft, Known, Scopes),
        reaching(Scopes, Due, Useful),
        open_scopes(Useful, Site, Fresh)
    ).

%   The groups or scopes that have a variable of each bit set of Due.
reaching(Items, Due, Kept) :-
    ( Due == [] -> Kept = Items ; include(reaches(Due), Items, Kept) ).

reaches(Due, Item) :-
    arg(1, Item, Scope),
    variable_mask(Scope, Mask),
    touches_all(Due, Mask).

inherit([], _, _, Groups, Groups).
inherit([group(Scope, Shelf, Old)|Inherited], Changed, Site, Groups, Tail) :-
    (   variable_mask(Scope, Variables),
        Variables /\ Changed =\= 0
    ->  hopeful_entries(Old, Site, 0, Entries),
        measured_choices(Site, Scope, Shelf, Entries, Choices)
    ;   narrow(Old, Site, Choices)
    ),
    add_group(Choices, Scope, Shelf, Groups, More),
    inherit(Inherited, Changed, Site, More, Tail).

open_scopes([], _, []).
open_scopes([scope(Scope, Shelf)|Scopes], Site, Groups) :-
    measured_choices(Site, Scope, Shelf, -1, Choices),
    add_group(Choices, Scope, Shelf, Groups, More),
    open_scopes(Scopes, Site, More).

add_group([], _, _, Groups, Groups) :-
    !.
add_group(Choices, Scope, Shelf, [group(Scope, Shelf, Choices)|Groups], Groups).

%   The scope is independent of what was added, so the covers just intersect.
narrow([], _, []).
narrow([choice(Index, Literal, Template, Cover0, Kind0, Done)|Old], Site, Choices) :-
    Site = site(Judge, Language, Draft, ClauseCover, _),
    (   var(Done),
        fits(Language, Draft, Template),
        Cover is Cover0 /\ ClauseCover,
        wanted(Judge, Cover, Kind),
        arg(1, Kind0, Effect),
        arg(1, Kind, Effect),
        of_use(Effect, Site, Literal, Template)
    ->  Choices = [choice(Index, Literal, Template, Cover, Kind, _)|More]
    ;   Choices = More
    ),
    narrow(Old, Site, More).

hopeful_entries([], _, Entries, Entries).
hopeful_entries([choice(Index, _, Template, Cover, _, Done)|Old], Site, Entries0, Entries) :-
    Site = site(judge(_, Prices, Positives, _, Size, Shunned), Language, Draft, ClauseCover, _),
    (   var(Done),
        fits(Language, Draft, Template),
        AtMost is Cover /\ ClauseCover /\ Positives,
        AtMost \== 0,
        ( Shunned \== 0 -> true ; size_limit(Prices, AtMost, Limit), Limit > Size )
    ->  Entries1 is Entries0 \/ 1 << Index
    ;   Entries1 = Entries0
    ),
    hopeful_entries(Old, Site, Entries1, Entries).

%   A clause that still covers a negative needs one more literal at least.
wanted(judge(Round, Prices, Positives, Negatives, Size, Shunned), Cover, Kind) :-
    (   Cover /\ Negatives =:= 0
    ->  Kind = consistent(_),
        Least is Size + 1
    ;   Shunned == 0,
        Kind = open(_),
        ( get_dict(parts, Round, true) -> Least is Size + 1 ; Least is Size + 2 )
    ),
    Covered is Cover /\ Positives,
    size_limit(Prices, Covered, Limit),
    affordable(Round, Limit, Least).

measured_choices(_, _, _, 0, []) :-
    !.
measured_choices(Site, Scope, Shelf, Entries, Choices) :-
    Site = site(judge(Round, _, _, _, _, Shunned), Language, _, Cover, Bindings),
    binding_context(Round, Cover, Context),
    (   scope_tuples(Context, Scope, Bindings, Tuples)
    ->  length(Tuples, Count),
        spend(Round, 0, Count),
        get_dict(sample, Round, Sample),
        measure_scope(Language, Sample, Shelf, Tuples, wanted(Entries, Cover, Shunned), Measures),
        keyed_choices(Measures, Site, measured(Scope, Shelf, Tuples, _), Keyed),
        distinct_choices(Keyed, Choices)
    ;   note_limit(Round, rows),
        Choices = []
    ).

keyed_choices([], _, _, []).
keyed_choices([Index-answers(Cover, Rows)|Measures], Site, Measured, Keyed) :-
    Site = site(Judge, Language, Draft, _, _),
    Measured = measured(Scope, Shelf, _, _),
    (   wanted(Judge, Cover, Kind),
        shelf_template(Language, Shelf, Scope, Index, Literal, Template),
        fits(Language, Draft, Template),
        \+ closed(Draft, Literal)
    ->  effect(Site, Measured, Cover, Rows, Effect),
        arg(1, Kind, Effect),
        (   of_use(Effect, Site, Literal, Template)
        ->  twin_key(Judge, Index, Template, Rows, Key),
            Keyed = [Key-choice(Index, Literal, Template, Cover, Kind, _)|More]
        ;   Keyed = More
        )
    ;   Keyed = More
    ),
    keyed_choices(Measures, Site, Measured, More).

effect(site(judge(_, _, _, Negatives, _, _), _, _, ClauseCover, _), measured(_, _, Tuples, Before),
       Cover, Rows, Effect) :-
    Covered is ClauseCover /\ Negatives,
    (   Cover /\ Covered =\= Covered
    ->  Effect = active
    ;   ( var(Before) -> count_bindings(Tuples, Covered, Before) ; true ),
        count_bindings(Rows, Covered, After),
        ( After < Before -> Effect = active ; Effect = idle )
    ).

%   An idle literal is in no minimal clause, unless for a variable that it brings.
of_use(active, _, _, _).
of_use(idle, site(judge(Round, _, _, _, Size, _), Language, Draft, _, _), Literal, Template) :-
    Template = template(NewTypes, Heads, _, _),
    (   NewTypes \== []
    ->  true
    ;   Size =:= 1                      % a clause needs a body
    ->  true
    ;   missing_variables(Language, Draft, Missing),
        Heads /\ Missing =\= 0
    ->  true
    ;   enables(Draft, Template)
    ->  true
    ;   get_dict(keep_redundant, Round, true),
        draft_body(Draft, Body),
        \+ memberchk(Literal, Body)
    ).

%   Of two tests on the same variables that leave the same rows, one is enough.
twin_key(judge(Round, _, _, _, _, _), Index, Template, Rows, Key) :-
    (   Template = template([], _, _, _),
        get_dict(keep_redundant, Round, false)
    ->  Key = Rows-Template
    ;   Key = Index
    ).

distinct_choices(Keyed, Choices) :-
    sort(1, @<, Keyed, Distinct),
    pairs_values(Distinct, Choices).

%!  choice_answers(+Round, +Choice, -Answers) is det.
%
%   Answers estimates how many bindings Choice makes of each one.

choice_answers(_, choice(_, _, template([], _, _, _), _, _, _), 1) :-
    !.
choice_answers(Round, choice(_, Literal, _, _, _, _), Answers) :-
    get_dict(language, Round, Language),
    get_dict(sample, Round, Sample),
    sample_module(Sample, Module),
    expected_answers(Language, Module, Literal, Answers).
