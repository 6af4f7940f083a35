:- module(hypolog_round,
          [ new_round/5,                % +Language, +Sample, +Options, :Found, -Round
            round_report/2,             % +Round, -Report
            binding_context/3,          % +Round, +Cover, -Context
            affordable/3,               % +Round, +Limit, +Size
            outdone/3,                  % +Round, +Cost, +Positives
            offer/4,                    % +Round, +Body, +Cost, +Positives
            spend/3,                    % +Round, +Clauses, +Rows
            note_size/2,                % +Round, +Size
            head_branch/2,              % +Round, :Goal
            note_limit/2                % +Round, +Limit
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(memo).
:- use_module(sample).
:- set_prolog_flag(optimise, true).

/** <module> The settings and the books of one round of search

A round is a dict. What changes as it goes is in a term and a memo inside it,
and survives backtracking.
*/

:- meta_predicate
    new_round(+, +, +, 3, -),
    head_branch(+, 0).

%!  new_round(+Language, +Sample, +Options, :Found, -Round) is det.
%
%   Options:
%
%     - positives(Mask), negatives(Mask): the examples of Sample that count
%     - prices(Prices): see prices.pl; by default any positive is priceless
%     - known(Pairs): Cost-Positives for the clauses that are known already
%     - max_size(Size), max_rows(Rows), max_work(Work): the limits of this round
%     - overrun(Clauses): go past max_size until that has taken so many Clauses and
%       three for each within it. Where the space ends soon after, that saves a round.
%     - keep_redundant(true): a clause that is not minimal is wanted too
%     - detours(Count): follow the most promising literals only (scouting.pl)
%     - parts(true): look for parts, not for consistent clauses (parts.pl)
%     - width(Count): look for parts by a beam (beam.pl)
%     - start(Body): look only at the clauses that begin with Body
%     - joined(true): look only at the clauses that never fall into pieces
%     - split(Size-Goal): call(Goal, Branch) for each node of Size, and search no further below it
%     - below(Branch): search only below such a node
%     - skip(Count): the first Count branches of the head are done

new_round(Language, Sample, Options, Found, Round) :-
    get_dict(max_body, Language, MaxBody),
    Largest is MaxBody + 1,
    new_memo(Known),
    sample_effort(Sample, Effort),
    dict_create(Given, round, Options),
    put_dict(Given,
             round{language: Language, sample: Sample, found: Found, largest: Largest,
                   prices: prices(-1, [], 0, 0, 1), known: [], max_size: Largest,
                   max_rows: 0xffffffff, max_work: inf, keep_redundant: false, detours: any,
                   parts: false, start: [], joined: false, width: all, skip: 0,
                   overrun: 0, split: none, below: head,
                   rivals: Known, effort_before: Effort, books: books(0, 0, [], 0)},
             Shared),
    duplicate_term(Shared, Round),
    get_dict(known, Round, Pairs),
    forall(member(Cost-Positives, Pairs), add_rival(Known, Cost, Positives)).

%!  round_report(+Round, -Report) is det.
%
%   Report is report(Clauses, Work, Limits, Done): how many clauses were refined, a
%   measure of effort that does not depend on the machine, which of the limits
%   `size`, `rows` and `work` left something unsearched, and how many branches of
%   the head are done.

round_report(Round, report(Clauses, Work, Limits, Done)) :-
    get_dict(books, Round, books(Clauses, _, Limits, Done)),
    work(Round, Work).

work(Round, Work) :-
    get_dict(books, Round, books(_, OnRows, _, _)),
    get_dict(sample, Round, Sample),
    get_dict(effort_before, Round, Before),
    sample_effort(Sample, Effort),
    Work is OnRows + (Effort - Before) // 3.

%!  binding_context(+Round, +Cover, -Context) is det.
%
%   Context is that of bindings.pl, for a clause with Cover.

binding_context(Round, Cover, context(Sample, Cover, MaxRows)) :-
    get_dict(sample, Round, Sample),
    get_dict(max_rows, Round, MaxRows).

%!  affordable(+Round, +Limit, +Size) is semidet.
%
%   Round looks at a clause of Size whose examples pay for Limit literals.

affordable(Round, Limit, Size) :-
    Size =< Limit,
    get_dict(largest, Round, Largest),
    Size =< Largest,
    get_dict(max_size, Round, MaxSize),
    (   ( Size =< MaxSize ; get_dict(overrun, Round, Left), Left > 0 )
    ->  true
    ;   note_limit(Round, size),
        fail
    ).

%!  note_size(+Round, +Size) is det.
%
%   Round refines a clause of Size.

note_size(Round, Size) :-
    _{overrun: Left, max_size: MaxSize} :< Round,
    (   Left > 0
    ->  ( Size < MaxSize -> Now is Left + 3 ; Now is Left - 1 ),
        nb_set_dict(overrun, Round, Now)
    ;   true
    ).

%!  head_branch(+Round, :Goal) is det.
%
%   Goal searches the next branch of the head, and is run unless that is done.

head_branch(Round, Goal) :-
    get_dict(books, Round, Books),
    arg(4, Books, Done),
    get_dict(skip, Round, Skip),
    ( Done < Skip -> true ; Goal ),
    Next is Done + 1,
    nb_setarg(4, Books, Next).

%!  note_limit(+Round, +Limit) is det.

note_limit(Round, Limit) :-
    get_dict(books, Round, Books),
    arg(3, Books, Limits),
    (   memberchk(Limit, Limits)
    ->  true
    ;   nb_setarg(3, Books, [Limit|Limits])
    ).

%!  spend(+Round, +Clauses, +Rows) is det.
%
%   Count the work of refining so many Clauses and of testing so many Rows.
%   Throws `hypolog_out_of_work` past the round's limit.

spend(Round, Clauses, Rows) :-
    get_dict(books, Round, Books),
    Books = books(Clauses0, OnRows0, _, _),
    AllClauses is Clauses0 + Clauses,
    nb_setarg(1, Books, AllClauses),
    OnRows is OnRows0 + 50 * Clauses + Rows + 10,
    nb_setarg(2, Books, OnRows),
    work(Round, Work),
    get_dict(max_work, Round, MaxWork),
    (   Work > MaxWork
    ->  note_limit(Round, work),
        throw(hypolog_out_of_work)
    ;   true
    ).

%!  offer(+Round, +Body, +Cost, +Positives) is semidet.
%
%   Hand over a consistent clause. Fails if it is rejected.

offer(Round, Body, Cost, Positives) :-
    get_dict(found, Round, Found),
    work(Round, Work),
    (   call(Found, clause(Body, Cost, Positives), Work, MaxWork)
    ->  nb_set_dict(max_work, Round, MaxWork),
        get_dict(rivals, Round, Known),
        add_rival(Known, Cost, Positives)
    ;   spend(Round, 0, 1000),          % it takes a solver to reject one
        fail
    ).

%   A clause is filed under each example that it covers.
add_rival(Known, Cost, Positives) :-
    next_number(Known, rivals, Number),
    remember(Known, Number, Cost-Positives),
    Last is msb(Positives),
    forall(( between(0, Last, Example), getbit(Positives, Example) =:= 1 ),
           ( covering(Known, Example, Rivals0),
             Rivals is Rivals0 \/ 1 << Number,
             remember(Known, covering(Example), Rivals)
           )).

covering(Known, Example, Rivals) :-
    (   recall(Known, covering(Example), Found)
    ->  Rivals = Found
    ;   Rivals = 0
    ).

%!  outdone(+Round, +Cost, +Positives) is semidet.
%
%   A known clause covers the mask Positives at no more than Cost.

outdone(Round, Cost, Positives) :-
    get_dict(rivals, Round, Known),
    First is lsb(Positives),
    covering(Known, First, Rivals),
    outdone_by(Rivals, Known, Cost, Positives).

%   An example that one rival misses rules out all the others that miss it.
outdone_by(Rivals, Known, Cost, Positives) :-
    Rivals =\= 0,
    Number is lsb(Rivals),
    recall(Known, Number, RivalCost-Covered),
    Missed is Positives /\ \Covered,
    (   Missed =\= 0
    ->  Example is msb(Missed),
        covering(Known, Example, Covering),
        Left is Rivals /\ Covering,
        outdone_by(Left, Known, Cost, Positives)
    ;   RivalCost =< Cost
    ->  true
    ;   Left is Rivals /\ (Rivals - 1),
        outdone_by(Left, Known, Cost, Positives)
    ).
