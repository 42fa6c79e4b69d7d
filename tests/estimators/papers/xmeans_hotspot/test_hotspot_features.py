from indotweet.estimators.papers.xmeans_hotspot.hotspot_features import HotSpotFeatures

# Only the two words together mark the first class.
TEXTS = ["harga naik"] * 6 + ["harga turun"] * 4 + ["gaji naik"] * 4
LABELS = [0] * 6 + [1] * 8


def features_of(model, text):
    values = model.transform([text]).toarray()[0]
    return {name: value for name, value in zip(model.get_feature_names_out(), values, strict=True) if value}


def test_a_combination_needs_all_its_terms_and_tallies_are_shares():
    model = HotSpotFeatures().fit(TEXTS, LABELS)
    assert features_of(model, "naik harga") == {"harga": 1, "naik": 1, "harga+naik": 1, "share_of_rules_for_class_1": 1}
    shares = {"share_of_rules_for_class_1": 0.5, "share_of_rules_for_class_2": 0.5}
    assert features_of(model, "harga gaji") == {"harga": 1, "gaji": 1, **shares}


def test_cluster_rules_alone_ignore_the_labels():
    unlabelled, labelled = HotSpotFeatures().fit(TEXTS), HotSpotFeatures(classes=False).fit(TEXTS, LABELS)
    assert features_of(unlabelled, "gaji naik") == features_of(labelled, "gaji naik") != {}
