//! The networks in `docker-compose.yml`. This reads the file and starts no container.

use serde_json::{Value, json};

fn compose_file() -> Value {
    let text = include_str!("../../../../../docker-compose.yml");
    let mut file: serde_yaml_ng::Value = serde_yaml_ng::from_str(text).unwrap();
    file.apply_merge().unwrap();
    json!(file)
}

#[test]
fn the_nodes_have_a_way_out_and_only_caddy_and_the_relay_have_a_way_in() {
    let file = compose_file();
    let networks_of = |service: &str| -> Vec<&Value> {
        let names = file["services"][service]["networks"].as_array().unwrap();
        names.iter().map(|name| &file["networks"][name.as_str().unwrap()]).collect()
    };
    let has_way_out = |service| networks_of(service).iter().any(|network| network["internal"] != true);
    assert_eq!(["node1", "node2", "postgres", "nats"].map(has_way_out), [true, true, false, false]);

    for (name, service) in file["services"].as_object().unwrap() {
        assert_eq!(service.get("ports").is_some(), name == "caddy", "{name}");
        assert_eq!(service.get("network_mode").is_some(), name == "coturn", "{name}");
    }

    // If Caddy could reach a node over an untrusted network, all players would count as one address.
    for node in ["node1", "node2"] {
        let shared = networks_of(node).into_iter().filter(|network| networks_of("caddy").contains(network));
        let subnets: Vec<_> = shared.map(|network| &network["ipam"]["config"][0]["subnet"]).collect();
        assert_eq!(subnets, [&file["services"][node]["environment"]["PEGS_TRUSTED_PROXY"]]);
    }
}
