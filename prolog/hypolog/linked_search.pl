:- module(hypolog_linked_search,
          [ search_linked/3             % +Setting, :Accept, -Report
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(base_choice).
:- use_module(base_clauses).
:- use_module(derivations).
:- use_module(linked_drafts).
:- use_module(proof).
:- use_module(refinement).
:- set_prolog_flag(optimise, true).

/** <module> Search for programs with recursion or an invented relation

Such a program is some links and some base clauses (derivations.pl), and its
coverage is not the union of theirs. The smaller links are enumerated. The largest
is refined, for as long as some base clauses could complete the program on every
positive: refining only loses derivations.

A Setting is a dict:

  - module: that of the background
  - links, bases: a language for each relation that may head such a clause
  - defined: the Name/Arity of the relations that the program defines
  - positives, negatives: lists of examples, best the small ones first
  - beyond_bases: the examples that no base clause may prove by itself
  - given: links that the program has in any case, outside the limits below
  - max_size, max_links, max_clauses, max_base: the size of the program, its
    number of links and of clauses, and the size of a base clause
  - least_bases: the least size of the base clauses together
  - max_steps: an example that needs more calls counts as a loop
  - max_work: see round_report/2
  - linear: true if a clause may call its own relation only once
  - terms: true if the languages have the relations of term_relations.pl
  - partial: true to offer each link once or twice, and go on to the next
  - thrifty: true to skip clauses that are seldom needed
*/

:- meta_predicate search_linked(+, 1, -).

%!  search_linked(+Setting, :Accept, -Report) is det.
%
%   Search until call(Accept, Rules) succeeds for a program that fits the
%   examples. Report is report(Outcome, Work), with Outcome `found`, `none`,
%   `out_of_work`, or `cut_off` if there was none but some proof ran out of
%   inferences.

search_linked(Setting, Accept, report(Outcome, Work)) :-
    Meter = meter(0, none),
    with_base_clauses(Setting,
                      ( catch(( search(search(Setting, Accept, Meter)) -> Outcome = found ; arg(2, Meter, Outcome) ),
                              hypolog_out_of_work,
                              Outcome = out_of_work),
                        work(Meter, Work)
                      )).

search(Search) :-
    Search = search(Setting, _, _),
    get_dict(max_size, Setting, MaxSize),
    get_dict(max_links, Setting, MaxLinks),
    get_dict(max_clauses, Setting, MaxClauses),
    Most is min(min(MaxLinks, MaxClauses - 1), (MaxSize - 2) // 2),
    between(1, Most, Count),
    Bases is MaxClauses - Count,
    get_dict(given, Setting, Given),
    with_links(Given, Setting, links(Count, Search, Given, 2, room(MaxSize, Bases))).

with_links([], _, Goal) :-
    call(Goal).
with_links([Rule|Rules], Setting, Goal) :-
    with_link(Setting, Rule, with_links(Rules, Setting, Goal)).

%   Count more links follow Earlier, none smaller than Least.
links(1, Search, Earlier, Least, Room) :-
    !,
    link_language(Search, Language, Top),
    refine(Search, Language, Top, Earlier, Least, Room).
links(Count, Search, Earlier, Least, room(Total, Bases)) :-
    Search = search(Setting, _, _),
    Largest is (Total - 2) // Count,
    link_language(Search, Language, Top),
    descendant(Setting, Language, Top, Largest, Draft),
    spend(Search, 10),
    draft_size(Draft, Size),
    Size >= Least,
    draft_rule(Setting, Language, Draft, Rule, link),
    well_formed(Language, Draft),
    Fewer is Count - 1,
    Left is Total - Size,
    with_link(Setting, Rule, links(Fewer, Search, [Rule|Earlier], Size, room(Left, Bases))).

link_language(search(Setting, _, _), Language, Top) :-
    get_dict(links, Setting, Languages),
    member(Language, Languages),
    empty_draft(Language, Top).

descendant(Setting, Language, Draft, Largest, Descendant) :-
    draft_size(Draft, Size),
    Size < Largest,
    sensible_refinements(Setting, Language, Draft, Children),
    member(Child, Children),
    ( Descendant = Child ; descendant(Setting, Language, Child, Largest, Descendant) ).

draft_rule(Setting, Language, Draft, rule(Head, Ordered), Kind) :-
    language_head(Language, Head),
    draft_body(Draft, Body),
    calls_last(Setting, Language, Body, Ordered),
    ( member(Literal, Body), is_call(Setting, Literal) -> Kind = link ; Kind = stump ).

refine(Search, Language, Parent, Earlier, Least, Room) :-
    Search = search(Setting, _, _),
    sensible_refinements(Setting, Language, Parent, Children),
    member(Draft, Children),
    spend(Search, 10),
    draft_rule(Setting, Language, Draft, Rule, Kind),
    draft_size(Draft, Size),
    (   Kind == link,
        Size >= Least,
        well_formed(Language, Draft)
    ->  Ready = true, Needed = Size
    ;   Ready = false, Needed is max(Size + 1, Least)
    ),
    Room = room(Total, Bases),
    ForBases is Total - Needed,
    get_dict(least_bases, Setting, LeastBases),
    ForBases >= LeastBases,
    largest_base(Setting, ForBases, Largest),
    testable_part(Setting, Language, Draft, Rule, Part),
    with_link(Setting, Part, judge(Search, Ready, [Rule|Earlier], room(ForBases, Bases, Largest), Verdict)),
    (   Verdict == accepted
    ->  get_dict(partial, Setting, false)
    ;   Total - Size > LeastBases,
        refine(Search, Language, Draft, Earlier, Least, Room)
    ).

%   Constructors make so many base clauses that the large ones had better wait.
largest_base(Setting, Room, Largest) :-
    get_dict(max_base, Setting, MaxBase),
    (   _{terms: true, thrifty: true} :< Setting
    ->  Largest is min(min(Room, MaxBase), (Room + 3) // 2)
    ;   Largest is min(Room, MaxBase)
    ).

%   Until a link binds its outputs, what follows a call would get them unbound, and
%   an impure test might fail where it will not in the end.
testable_part(Setting, Language, Draft, rule(Head, Body), rule(Head, Part)) :-
    (   \+ missing_variables(Language, Draft, 0),
        append(Before, [Call|_], Body),
        is_call(Setting, Call)
    ->  append(Before, [Call], Part)
    ;   Part = Body
    ).

%   Fails if no refinement of the links can cover every positive.
judge(Search, Ready, Links, Room, Verdict) :-
    Search = search(Setting, Accept, _),
    get_dict(positives, Setting, Positives),
    limits(Setting, Ready, Limits),
    harmless_bases(Search, Room, Harmless),
    needs(Positives, Search, Room, Limits, Harmless, Allowed, Wanted, Ends),
    may_complete(Wanted, Allowed, Room),
    (   Ready == true,
        ( Ends == true -> true ; undecided(Search, Ends) ),
        get_dict(negatives, Setting, Negatives),
        foldl(serves, Wanted, 0, Useful),
        Candidates is Allowed /\ Useful,
        dangers(Negatives, Search, Room, Wanted, Candidates, Safe, Unwanted),
        ( get_dict(partial, Setting, true) -> Tries = 2 ; Tries = infinite ),
        limit(Tries, choose_bases(Wanted, Unwanted, Safe, Room, Bases)),
        append(Bases, Links, Rules),
        spend(Search, 200),
        call(Accept, Rules)
    ->  Verdict = accepted
    ;   Verdict = open
    ).

%   With many leaves the test costs more than it saves.
may_complete(Wanted, Allowed, Room) :-
    (   memberchk([_, _|_], Wanted)
    ->  true
    ;   once(choose_bases(Wanted, [], Allowed, Room, _))
    ).

%   For links that are no answer yet, giving up loses only some pruning.
limits(Setting, Ready, limits(MaxSteps, Inferences)) :-
    get_dict(max_steps, Setting, MaxSteps),
    proof_budget(Budget),
    ( Ready == true -> Inferences = Budget ; Inferences is Budget // 20 ).

serves(Derivations, Mask0, Mask) :-
    useful_bases(Derivations, 0, Useful),
    Mask is Mask0 \/ Useful.

%   A complement, as the tree of base clauses may yet grow.
harmless_bases(search(Setting, _, _), room(_, _, Largest), Harmless) :-
    get_dict(beyond_bases, Setting, Examples),
    bases_covering(Examples, Largest, Harmful),
    Harmless is \Harmful.

%   Wanted has the derivations of each positive for which they are known. Ends is
%   true if that is all of them, and otherwise tells why the first is not.
needs([], _, _, _, Allowed, Allowed, [], Ends) :-
    ignore(Ends = true).
needs([Example|Examples], Search, Room, Limits, Allowed0, Allowed, Wanted, Ends) :-
    Room = room(Total, Count, _),
    metered_derivations(Search, Example, Room, Allowed0, Limits, Derivations),
    (   atom(Derivations)
    ->  \+ ( Derivations == misplaced, Search = search(Setting, _, _), get_dict(thrifty, Setting, true) ),
        ignore(Ends = Derivations),
        % It is no answer now, and only a quick failure could still rule it out.
        needs(Examples, Search, Room, limits(3, 10 000), Allowed0, Allowed, Wanted, Ends)
    ;   Derivations == [[]]
    ->  needs(Examples, Search, Room, Limits, Allowed0, Allowed, Wanted, Ends)
    ;   Derivations \== [],
        % A clause that leaves no room for another must serve every example.
        ( Count > 1 -> Shared is Total - 2 ; Shared = 0 ),
        bases_up_to(Shared, Small),
        useful_bases(Derivations, 0, Useful),
        Allowed1 is Allowed0 /\ (Small \/ Useful),
        Wanted = [Derivations|More],
        needs(Examples, Search, Room, Limits, Allowed1, Allowed, More, Ends)
    ).

%   Fails as soon as a negative loops, or leaves a positive with no base clause.
dangers([], _, _, _, Safe, Safe, []).
dangers([Example|Examples], Search, Room, Wanted, Safe0, Safe, Unwanted) :-
    Search = search(Setting, _, _),
    limits(Setting, true, Limits),
    metered_derivations(Search, Example, Room, Safe0, Limits, Derivations),
    ( is_list(Derivations) -> true ; undecided(Search, Derivations) ),
    (   Derivations = [[Fatal]|Longer]
    ->  Safe1 is Safe0 /\ \Fatal,
        may_complete(Wanted, Safe1, Room)
    ;   Safe1 = Safe0,
        Longer = Derivations
    ),
    append(Longer, More, Unwanted),
    dangers(Examples, Search, Room, Wanted, Safe1, Safe, More).

metered_derivations(Search, Example, room(Total, Most, Largest), Allowed, Limits, Derivations) :-
    ( ( Total < 4 ; Most < 2 ) -> Number = one ; Number = several ),
    derivations(Example, bases(Largest, Allowed, Number), Limits, Derivations, Steps),
    (   Derivations == cut_off
    ->  Limits = limits(_, Inferences),
        spend(Search, Inferences // 50)
    ;   ( is_list(Derivations) -> length(Derivations, Count) ; Count = 0 ),
        spend(Search, 2 + Steps // 3 + Count)
    ).

%   Fails, and notes if links that might have been an answer went unjudged.
undecided(search(_, _, Meter), cut_off) :-
    nb_setarg(2, Meter, cut_off),
    fail.

spend(search(Setting, _, Meter), More) :-
    arg(1, Meter, Spent0),
    Spent is Spent0 + More,
    nb_setarg(1, Meter, Spent),
    work(Meter, Work),
    get_dict(max_work, Setting, MaxWork),
    ( Work > MaxWork -> throw(hypolog_out_of_work) ; true ).

work(meter(Spent, _), Work) :-
    base_effort(Effort),
    Work is Spent + Effort.
