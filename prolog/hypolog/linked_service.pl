:- module(hypolog_linked_service,
          [ search_programs/5,          % +Targets, +Invented, +Given, +Options, -Reply
            guess_programs/5,           % +Target, +Invented, +Sample, +Options, -Work
            search_links/3              % +Targets, +Options, -Work
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module(library(terms), [term_size/2]).
:- use_module(channel).
:- use_module(examples).
:- use_module(language).
:- use_module(learn_service).
:- use_module(learning_task).
:- use_module(linked_search).
:- use_module(proof).
:- use_module(verification).

/** <module> What Python asks of a worker about recursive programs

The worker has loaded its task by learn_service.pl.
*/

sample_size(24).

%!  search_programs(+Targets, +Invented, +Given, +Options, -Reply) is det.
%
%   Search for one program for the numbered Targets. Invented is [] or
%   [Name/Arity], and Given are links that the program must have. Options are
%   recursion(Boolean) and the limits and switches of a setting (linked_search.pl).
%   A rule travels as [Name, Arity, Body].
%
%   A program that fits the sample is checked on every example, and then put to
%   Python as the question ["program", Rules, Clauses], with [Sent, Covered] for
%   each clause (sent_clause/2). The answer `true` ends the search. Reply is [Outcome, Work].

search_programs(Targets, Invented, Given, Options, [OutcomeName, Work]) :-
    task_setting(Targets, Invented, Options, Atoms, Setting0),
    get_dict(links, Setting0, [Language|_]),
    findall(rule(Name/Arity, Body), ( member([Name, Arity, Sent], Given), received_body(Language, Sent, Body) ), Links),
    put_dict(given, Setting0, Links, Setting),
    search_linked(Setting, accept(Atoms), report(Outcome, Work)),
    atom_string(Outcome, OutcomeName).

%!  guess_programs(+Target, +Invented, +Sample, +Options, -Work) is det.
%
%   As search_programs/5, for programs that fit Sample, a pair of lists of the numbers
%   of positives and negatives. The question about one whose proofs all end is
%   ["program", Rules, Clauses, Missed, Wrong], with its mistakes on all examples.

guess_programs(Target, Invented, PositiveNumbers-NegativeNumbers, Options, Work) :-
    task_setting([Target], Invented, Options, [Atom], Setting0),
    examples_at(task_examples, pos, Atom, PositiveNumbers, Positives),
    examples_at(task_examples, neg, Atom, NegativeNumbers, Negatives),
    put_dict(_{positives: Positives, negatives: Negatives, beyond_bases: Negatives}, Setting0, Setting),
    search_linked(Setting, judge(Atom), report(_, Work)).

judge(Atom, Rules) :-
    rule_clauses(Rules, Clauses),
    ends_on_all(task, task_examples, Atom, Clauses, Counts, Missed-Wrong),
    maplist(sent_rule, Rules, SentRules),
    maplist(checked_clause, Clauses, Counts, Checked),
    ask(["program", SentRules, Checked, Missed, Wrong], true).

rule_clauses(Rules, Clauses) :-
    findall(Clause, ( member(rule(Head, Body), Rules), task_clause(Head, Body, Clause) ), Clauses).

%!  search_links(+Targets, +Options, -Work) is det.
%
%   Ask ["partial", Rules] about programs with one link, the last rule, that cover
%   no negative and prove some small positive through the link.

search_links(Targets, Options, Work) :-
    task_setting(Targets, [], Options, _, Setting0),
    get_dict(positives, Setting0, Positives),
    get_dict(negatives, Setting0, Negatives),
    once(findnsols(6, Spent,
                   ( member(Positive, Positives),
                     put_dict(_{positives: [Positive], beyond_bases: [Positive|Negatives], partial: true},
                              Setting0, Setting),
                     search_linked(Setting, offer_partial, report(_, Spent))
                   ),
                   Amounts)),
    sum_list(Amounts, Work).

offer_partial(Rules) :-
    maplist(sent_rule, Rules, Sent),
    ask(["partial", Sent], true).

sent_rule(rule(Atom/Arity, Body), [Name, Arity, Sent]) :-
    atom_string(Atom, Name),
    sent_body(Body, Sent).

task_setting(Targets, Invented, Options, Atoms, Setting) :-
    findall(Atom-Language, ( member(Target, Targets), task_target(Target, Atom), task_language(Target, plain, Language) ), Pairs),
    pairs_keys_values(Pairs, Atoms, Languages),
    setting(Languages, Atoms, Invented, Options, Setting).

setting(Languages, Atoms, Invented, Options, Setting) :-
    maplist(head_relation, Languages, Heads),
    findall(relation(Name, Types, any), ( member(Name/Arity, Invented), length(Types, Arity), maplist(=(any), Types) ), Helpers),
    append(Heads, Helpers, All),
    ( memberchk(recursion(true), Options) -> Callers = All, Called = All ; Callers = Heads, Called = Helpers ),
    findall(relation(Name, Types, Modes, table), member(relation(Name, Types, Modes), Called), Calls),
    Languages = [First|_],
    get_dict(relations, First, Relations0),
    exclude(has_looped, Relations0, Relations),
    put_dict(relations, First, Relations, Model),
    % Few programs need a link or an invented relation that ignores an argument.
    ( memberchk(thrifty(true), Options) -> Strict = [required(all)] ; Strict = [] ),
    maplist(related_language(Model, Calls, Strict), Callers, Links),
    maplist(related_language(Model, [], []), Heads, TargetBases),
    maplist(related_language(Model, [], Strict), Helpers, HelperBases),
    append(TargetBases, HelperBases, Bases),
    findall(Name/Arity, ( member(relation(Name, Types, _), All), length(Types, Arity) ), Defined),
    smallest_examples(pos, Atoms, Positives),
    smallest_examples(neg, Atoms, Negatives),
    ( task_has_terms -> Terms = true ; Terms = false ),
    % A relation invented for one literal is only a new name.
    ( Invented \== [], memberchk(thrifty(true), Options) -> LeastBases = 3 ; LeastBases = 2 ),
    dict_create(Given, setting, Options),
    put_dict(setting{module: task, links: Links, bases: Bases, defined: Defined, terms: Terms,
                     positives: Positives, negatives: Negatives, beyond_bases: Negatives,
                     least_bases: LeastBases, given: [], partial: false},
             Given, Setting).

%   All base clauses run together, so one that loops would stop them all.
has_looped(relation(Name, Types, _, _)) :-
    length(Types, Arity),
    functor(Goal, Name, Arity),
    trouble(task, Kind, Goal),
    budget_after(Kind, _),
    \+ has_guessed_modes(task, Goal).

head_relation(Language, Head) :-
    get_dict(head, Language, Head).

%   Small examples are the quickest to run, and to refute a program.
smallest_examples(Label, Atoms, Examples) :-
    sample_size(Count),
    findall(Size-Example,
            ( member(Atom, Atoms),
              findall(Atom, task_example(Label, Atom), All),
              spread(All, Count, Example),
              term_size(Example, Size)
            ),
            Sized),
    keysort(Sized, Sorted),
    pairs_values(Sorted, Examples).

spread(All, Count, Example) :-
    compound_name_arguments(Array, examples, All),
    length(All, Length),
    Taken is min(Count, Length),
    between(1, Taken, Index),
    Position is Index * Length // Taken,
    arg(Position, Array, Example).

accept(Atoms, Rules) :-
    rule_clauses(Rules, Clauses),
    fits_all(task, task_examples, Atoms, Clauses, Counts),
    maplist(sent_rule, Rules, SentRules),
    maplist(checked_clause, Clauses, Counts, Checked),
    ask(["program", SentRules, Checked], true).

checked_clause(Clause, Count, [Sent, Count]) :-
    sent_clause(Clause, Sent).
