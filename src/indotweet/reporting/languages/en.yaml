number_marks: ",."
labels: {negatif: negative, netral: neutral, positif: positive}
months: [January, February, March, April, May, June, July, August, September, October, November, December]
dates:
  hour: "{day} {month} {year}, {hour:02}:00"
  day: "{day} {month} {year}"
  week: "the week of {day} {month} {year}"
  month: "{month} {year}"
  year: "{year}"
  tick_hour: "{hour:02}:00\n{day} {mon}"
  tick_day: "{day} {mon}\n{year}"
  tick_week: "{day} {mon}\n{year}"
  tick_month: "{mon}\n{year}"
  tick_year: "{year}"
periods: {hour: hour, day: day, week: week, month: month, year: year}

kicker: Analysis of public conversation
title: What people are saying, and why
n_tweets: "{n} tweets"
source: "Source: {name}"
summary: In brief
summary_lead: "About {share} of the tweets are {label}."
summary_close: "No one category clearly leads: about {share} of the tweets are {label}."
summary_rest: "The rest: {others}."
summary_terms: "Words that most make a tweet {label}:"
summary_peak: "The conversation was busiest in {when}, with {n} tweets."
summary_peak_day: "The conversation was busiest on {when}, with {n} tweets."
summary_trusted: The computer model that read the tweets passed every check below.
summary_caution: "Read these figures with care: {reasons}."
summary_not_a_poll: These are the views of people who posted, read by a computer model. They are not an opinion poll.

feel: How do people feel?
feel_intro: A computer model read every tweet and put it in one category.
feel_corrected: >-
  The model makes mistakes, so the large figures correct its count for the mistakes that it made in testing.
  The band under each shows the range in which the true share probably lies.
feel_uncorrected: >-
  The figures are the model's own count. They could not be corrected for its mistakes, so the true shares may lie
  well outside the ranges shown.
likely: "Likely range: {range}"
raw_count: "Before correction: {share} ({n} tweets)"
plain_count: "{n} tweets"
floored: >-
  The model called fewer tweets {label} ({counted}) than its mistakes alone would explain, so the corrected figure
  falls to almost nothing. Read it as “few”, not as “none”.
copies_title: "{share} of the tweets are copies."
copies: "Of {total} tweets, {distinct} are different texts. Counting each text once gives: {shares}."
copies_none: No tweet is a copy of another.
copies_most: The most copied texts
time: Over time
time_intro: >-
  Each point is a category's share in one {period}, and the pale bar through it is its likely range. The bars underneath
  count the tweets.
  Any {period} with fewer than {fewest} tweets gets no point.
time_undated: "Tweets without a date, left out here: {n}."
time_volume: "Tweets per {period}"
show_table: Show the figures
topic: By topic
topic_intro: A tweet belongs to a topic if it holds one of that topic's keywords, so it may belong to several.
topic_rest: None of these topics
topic_missing: "No tweet was found for: {names}."
topic_keywords: The keywords of each topic
group: By group
group_intro: The largest groups come first.
group_rest: Other, or no group
parts_more: "The workbook has {n} more."
parts_range: "Likely ranges:"
parts_few: too few to rely on

why: Why?
why_intro: >-
  Frequent words tell you what people are talking about. Influential words are the ones that made the model choose a
  category, so they tend to carry the opinion. The bigger a word, the more frequent or influential it is.
why_intro_plain: >-
  These are the words used most in each category. This kind of model cannot show which words drove its decisions.
why_click: Click any word to read tweets that use it.
why_sample: "The words come from a sample of {n} different tweets."
why_emoji: A name between colons stands for an emoji.
search: Search for a word
search_hint: Type a word or a phrase
search_none: No term matches. Rare words and common function words are not listed.
class_heading: "What makes a tweet {label}"
class_heading_plain: "Words in {label} tweets"
class_empty: Too few tweets are in this category to show its words.
attribution: Most influential words
attribution_hint: "What pushed the model toward {label}"
frequency: Most frequent words
frequency_hint: "What {label} tweets talk about"
table_note: >-
  Influence is how hard a word pushes the model toward the category, on average: 0 is not at all, and 1 is a lot. The ranking also favours words
  that push steadily in many tweets.
scatter: Frequent is not the same as influential
scatter_hint: Each dot is a word. Further right is more frequent, and higher is more influential.
scatter_x: Times used
scatter_y: Influence
examples: In their own words
tint_toward: pushes toward the category
tint_against: pushes away
tint_rough: Tint is approximate
row: "Row {n}"
sample_tweets: Tweets in the sample
close: Close
more: Show more tweets

trust: Can I trust this?
trust_intro: Checks on the model, and on its explanations.
good: Good
caution: Take care
unknown: Not known
scores_title: How often is the model right?
scores_value: "{share} right"
scores: "It was tried on {n} labelled tweets that it had not learned from."
scores_f1: "“Found” is the share of a category's test tweets that the model recognised. Macro F1: {f1}."
scores_valid: Those tweets also served to choose the model, so the figure may be a little high.
scores_none: This model came without test results, so its error rate is not known and the shares are not corrected.
scores_uncorrectable: The test is too weak, or lacks a category, so the shares are not corrected.
scores_reason: the model often mistook at least one category in testing
scores_none_reason: the model's error rate is not known
unsure_title: How often is it unsure?
unsure_value: "{share} of tweets"
unsure: "For these tweets it gave even its first choice less than a {threshold} chance."
unsure_reason: the model is unsure of many tweets
novelty_title: Do these tweets resemble the ones it learned from?
novelty_value: "{share} new words"
novelty: "New words are those that never appeared in the tweets it learned from. For similar tweets, about {usual} is usual."
novelty_far: >-
  These tweets are different, so the model is probably right less often than in its test, and the true shares may lie
  outside the ranges shown. A model trained on a few hundred of them would do better.
novelty_words: "Common new words: {words}."
novelty_reason: these tweets differ from the ones that the model learned from, so it may be wrong more often here
completeness_title: Do the explanations add up?
completeness_value: "{share} add up"
completeness: "An explanation adds up when its words' influences sum to the model's decision, to within {tolerance}. We checked {n} random tweets."
completeness_reason: the explanations do not always add up
faithfulness_title: Do the influential words really matter?
faithfulness_value: "{ratio}× random words"
faithfulness_points: "{points} points"
faithfulness: >-
  We removed a fifth of the words from each of {n} tweets, and measured how many percentage points of confidence the
  model lost.
faithfulness_axis: Confidence lost, in percentage points
faithfulness_reason: the influential words matter little more than random ones
removed: {attributed: Most influential words, random: Random words, frequent: Most frequent words}

method: How this was made
method_shares: >-
  Every tweet was classified. The counts were corrected by inverting the model's confusion matrix on held-out tweets.
  Each range is a 95% interval that carries the uncertainty of both that matrix and the counts, and gives copies less
  weight. It assumes that the model errs here as it did in its test.
method_counts: Every tweet was classified. Each range is a 95% interval for chance in the counts alone.
method_skipped: "Rows left out for having no text: {n}."
method_attribution: >-
  Influence is measured by integrated gradients, in logits, on {n} different texts, drawn at random within each category.
method_exact: "Of those, {exact} were explained exactly, and the rest approximately."
method_terms: >-
  Spellings of a word are merged, copies count once, function words are left out, and a negation such as “tidak bagus”
  is kept whole.
method_masked: >-
  Mentions, links, e-mail addresses and phone numbers are replaced by •••. Names written as ordinary words remain, and
  a quoted tweet can be found by searching for its text.
method_unmasked: Mentions, links, e-mail addresses and phone numbers are NOT hidden in this report.
method_zone: "Dates are in the time zone {zone}."
method_rounding: Shares are rounded, so they may not add up to 100%.
made_with: "Made with indotweet {version}."

columns:
  label: Category
  tweets: Tweets
  total: Tweets in all
  counted: Share before correction
  share: Share
  low: Range from
  high: Range to
  once: Share, each text once
  time: Period starting
  topic: Topic
  group: Group
  keywords: Keywords
  term: Word
  frequency: Times used
  mean_attribution: Influence
  rank: Rank
  weight: Weight in the cloud
  text: Text
  copies: Copies
  recall: Found
  precision: Right when chosen
  f1: F1
  support: Test tweets
  check: Check
  value: Result
  verdict: Verdict
  detail: Detail
  predicted: "Called {label}"
sheets:
  shares: Shares
  time: Over time
  topic: Topics
  group: Groups
  terms: Words
  repeated: Copies
  checks: Checks
  scores: Model test
