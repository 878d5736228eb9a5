-- Guides and notebooks, each as the TOML file that users can download.
CREATE TABLE documents (
    document_id INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    content VARCHAR NOT NULL,
    saved_at TIMESTAMP NOT NULL
);
